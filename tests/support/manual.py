"""The examples in the manual, and the files that the bot sends."""

import re
from pathlib import Path

DOCS = Path(__file__).parents[2] / "docs"


def examples(page, language):
    return re.findall(
        rf"^```{language}\n(.*?)^```", (DOCS / page).read_text("utf-8"), re.DOTALL | re.MULTILINE
    )


def sent_file(stage, seen):
    """Return the name and the bytes of the one file in a step."""
    [file] = [file for message in seen.messages for file in message.attachments]
    return file["filename"], stage.env.backend.cdn.get(file["url"])
