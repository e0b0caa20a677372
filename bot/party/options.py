"""The options that name characters."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from discord import app_commands

from bot.features.cast_options import UNSEEN
from bot.features.speech.commands import SAY
from bot.party import access
from bot.store.context import CampaignContext
from bot.ui.matching import Named
from bot.ui.options import Autocomplete, describer
from rules.party import sheets
from rules.party.sheets import S, Sheet


def _likeliest_first(every: Iterable[Sheet]) -> list[str]:
    """Return the names in the story, with those in a fight first and those who are down last."""
    ranked = sorted(sheets.in_story(every), key=lambda each: (bool(each.incapacity), not each.encounter))
    return [each.name for each in ranked]


def _everyone(ctx: CampaignContext, filled: Any) -> list[str]:
    return sheets.derived(ctx, _likeliest_first)


def from_sheet(kind: type[S], lines: Callable[[CampaignContext, S], Iterable[Named | str]]) -> Autocomplete:
    """Complete from the sheet that the command's `character` option names, or would default to."""

    def names(ctx: CampaignContext, filled: Any) -> list[str]:
        sheet = access.playable_sheet(ctx, kind, filled.character or None, acting=True)
        return list(dict.fromkeys(each if isinstance(each, str) else each.name for each in lines(ctx, sheet)))

    return Autocomplete(names)


def from_list(names: Sequence[str]) -> Autocomplete:
    return Autocomplete(lambda ctx, filled: names)


Anyone = app_commands.Transform[str, Autocomplete(_everyone)]
Several = app_commands.Transform[str, Autocomplete(_everyone, several=True)]
Played = app_commands.Transform[str, Autocomplete(lambda ctx, _: access.playable_names(ctx))]
Words = app_commands.Range[str, 1, 300]
Hours = app_commands.Range[int, 1, 720]

describe = describer(
    character="Who, if not your own",
    target="At whom",
    weapon="With what",
    name="The name",
    npc="GM: make an NPC",
    unseen=UNSEEN,
    say=SAY,
    reason="What it is for",
    hours="How long to wait for a player (48)",
)
