"""Write docs/commands.md from the command tree."""

from pathlib import Path

from bot.app import load_features
from bot.features.help import reference

(Path(__file__).parents[1] / "docs" / "commands.md").write_text(reference.page(load_features()), "utf-8")
