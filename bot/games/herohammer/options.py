"""The /hero group, and the options that its commands share."""

from discord import app_commands

from bot.games.herohammer.play.actions import LARGEST_MODIFIER
from bot.games.herohammer.sheets.actions import MOST_POINTS
from bot.party.commands import add_fights, game_group
from bot.party.options import from_sheet
from rules.herohammer.heroes import Hero

hero = game_group("hero", "herohammer", "Play HeroHammer")
add_fights(hero, "herohammer")

Points = app_commands.Range[int, 0, MOST_POINTS]
Modifier = app_commands.Range[int, -LARGEST_MODIFIER, LARGEST_MODIFIER]
Arm = app_commands.Transform[str, from_sheet(Hero, lambda ctx, sheet: sheet.arms)]
