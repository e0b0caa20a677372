"""Every text option completes, unless it is listed here as something that nobody could suggest."""

from discord import AppCommandOptionType

from bot.app import load_features
from bot.features.help.reference import all_commands

PROSE = {"doing", "note", "question", "reason", "risk", "say", "text", "words"}
NOTATION = {"damage", "dice", "effect", "square", "stats", "stops", "tags"}
# The commands whose `name` is that of something new, by their last word.
MAKERS = {"add", "alchemy", "campaign", "create", "gang", "gun", "hire", "import", "item", "monster", "npc"}
MAKERS |= {"rename", "scene", "start", "story"}
WRITTEN_OUT = {
    "campaign delete confirm",
    *("field import size", "freeform create numbers", "freeform edit add", "freeform edit set"),
    *("macro save name", "npc add called", "npc save name", "table create rows"),
    *("notes condition", "notes item", "notes remove"),
    "hellspace hurt what",
    "plan orders",
    # Discord keeps an attachment from autocomplete, so its sheets are not known yet.
    "roster import sheet",
    "warphammer equip item",
    "warphammer gm npc gear",
}


def test_every_option_that_takes_a_name_has_autocomplete():
    bare = {
        f"{command.qualified_name} {option.display_name}"
        for command in all_commands(load_features())
        for option in command.parameters
        if option.type is AppCommandOptionType.string
        and not (option.choices or option.autocomplete)
        and option.display_name not in PROSE | NOTATION
        and not (option.display_name == "name" and command.name in MAKERS)
    }
    assert bare == WRITTEN_OUT


async def test_every_autocomplete_answers_before_anything_else_is_filled_in(face_off, mara):
    ours = (
        each
        for each in all_commands(load_features())
        if each.module.startswith(("bot.features", "bot.games.underhive"))
    )
    offered = {
        f"{command.qualified_name} {option.display_name}": await mara.suggestions(
            command.qualified_name, option.display_name
        )
        for command in ours
        for option in command.parameters
        if option.autocomplete
    }
    assert "Nix" in offered["shoot target"]
    assert all(len(names) <= 25 for names in offered.values())
