"""The options that name characters."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from discord import app_commands

from bot.party import access
from bot.store.visit import Visit
from bot.table.speech.commands import SAY
from bot.ui.matching import Named
from bot.ui.options import Completed, describer
from rules.party import sheets
from rules.party.sheets import S, Sheet


def _likeliest_first(every: Iterable[Sheet]) -> list[str]:
    """Those in a fight come first, and those who are down come last."""
    ranked = sorted(sheets.in_story(every), key=lambda each: (bool(each.trouble), not each.fray))
    return [each.name for each in ranked]


def _everyone(visit: Visit, filled: Any) -> list[str]:
    return sheets.derived(visit, _likeliest_first)


def _playable(visit: Visit, filled: Any) -> list[str]:
    return access.playable_names(visit)


def from_sheet(kind: type[S], lines: Callable[[Visit, S], Iterable[Named | str]]) -> Completed:
    """Complete from the sheet that the command's `character` option names, or would default to."""

    def names(visit: Visit, filled: Any) -> list[str]:
        sheet = access.played(visit, kind, filled.character or None, acting=True)
        return list(
            dict.fromkeys(each if isinstance(each, str) else each.name for each in lines(visit, sheet))
        )

    return Completed(names)


def from_list(names: Sequence[str]) -> Completed:
    return Completed(lambda visit, filled: names)


Anyone = app_commands.Transform[str, Completed(_everyone)]
Several = app_commands.Transform[str, Completed(_everyone, several=True)]
Played = app_commands.Transform[str, Completed(_playable)]
Words = app_commands.Range[str, 1, 300]
Hours = app_commands.Range[int, 1, 720]

describe = describer(
    character="Who, if not your own",
    target="At whom",
    weapon="With what",
    name="The name",
    npc="GM: make an NPC",
    say=SAY,
    reason="What it is for",
    hours="How long to wait for a player (48)",
)
