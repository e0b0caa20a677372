"""Hellspace's help, and its ideologies, notables and Wild Cards as the rulebook shows them."""

from collections.abc import Iterator

from bot.features.guides import Topic
from bot.features.rulebook.tables import banded
from bot.party.guide import PartyGuide
from bot.ui.messages import lines
from rules.dice import D66
from rules.hellspace.tables import tables


class HellspaceGuide(PartyGuide):
    pages = ("hellspace.md", "parties.md")
    for_players = (
        "`/hellspace challenge` rolls a Tag against a risk",
        "`/hellspace add` writes in a Tag, a Move or gear",
        "`/hellspace hurt` and `/hellspace fix` keep track of harm",
    )
    for_gms = (
        "`/hellspace call` puts a Challenge to players, with a deadline",
        "`/hellspace npc` brings in a notable",
    )

    def topics(self, catalogue: None) -> Iterator[Topic]:
        for each in tables().ideologies.values():
            text = lines(
                f"**Move** {each.move}",
                f"**Gear** {', '.join(each.gear)}",
                f"**And one of** {', '.join(each.options)}" if each.options else None,
                "Roll D6 for a role and its Move.",
                (f"**{face}** {role}: {move}" for face, (role, move) in enumerate(each.roles, 1)),
                f"**Notables** {', '.join(notable.name for notable in each.notables)}",
            )
            yield Topic(each.name, "Ideology", text)
        for one in tables().notables:
            text = lines(
                f"**Tag** {one.tag}", f"**Moves** {', '.join(one.moves)}", f"**Gear** {', '.join(one.gear)}"
            )
            yield Topic(one.name, "Notable", text)
        cards = {roll: f"{move}: {gear}" for roll, (move, gear) in zip(D66, tables().wild_cards, strict=True)}
        yield Topic("Wild Card table", "Table", lines("Roll D66.", banded(cards.items(), D66)))
        for roll, (move, gear) in zip(D66, tables().wild_cards, strict=True):
            yield Topic(move, "Wild Card", f"A Move, on a D66 roll of {roll}. It comes with: {gear}.")
