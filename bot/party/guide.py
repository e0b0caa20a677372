"""What the four small games' guides share: turns in a fight, and where a newcomer starts."""

from collections.abc import Iterator
from typing import ClassVar

from bot.party import access
from bot.party.fight_views import ShowFray
from bot.party.panel import FrayPanel
from bot.party.sheet_views import ShowSheet, ShowSheets
from bot.party.tables import THIS_GAME, Table
from bot.store.visit import Visit
from bot.table.guides import Advice, Chore, Guide
from bot.ui.messages import Button, Style
from bot.ui.telling import call
from bot.ui.text import escape, listing
from rules import deadlines
from rules.party import frays, sheets, turns


class PartyGuide(Guide):
    """A GM is also shown the first line for players."""

    for_players: ClassVar[tuple[str, ...]]
    for_gms: ClassVar[tuple[str, ...]]

    def own(self, visit: Visit) -> list[int]:
        return [each.id for each in sheets.everyone(visit) if access.is_own(visit, each)]

    def chores(self, visit: Visit) -> Iterator[Chore]:
        for fray in frays.running(visit):
            up = [sheets.sheet(visit, id) for id in fray.up]
            by = deadlines.due(visit, fray, turns.FrayLapse())
            if mine := [escape(each.name) for each in up if access.is_own(visit, each)]:
                act = Button("Act", FrayPanel(fray.id, fray.step))
                yield Chore(f"Your turn with {listing(turns.roll_call(mine))}.", act, by)
            elif visit.is_gm:
                late = turns.roll_call(
                    [f"{call(visit, each.player)} with {escape(each.name)}" for each in up]
                )
                look = Button("Look", ShowFray(THIS_GAME, None, fray.id))
                yield Chore(f"A fight waits for {listing(late)}.", look, by, others=True)

    def advice(self, visit: Visit) -> Advice:
        table, fights, own = Table.known[self.system], access.frays_here(visit), self.own(visit)
        moment = f"a fight, {table.moment(fights[0].round, fights[0].segment)}" if fights else "story play"
        buttons = [Button("Party", ShowSheets(THIS_GAME))]
        if visit.is_gm:
            step = "Tell the story in plain posts. Each command rolls and keeps the sheets."
        elif not own:
            step = f"Start with `/{table.command} create`."
        else:
            step = (
                "Press Act when you are called." if fights else "Post as your character, and roll when asked."
            )
            buttons.insert(0, Button("My sheet", ShowSheet(THIS_GAME, own[0]), Style.MAIN))
        commands = (*self.for_gms, *self.for_players[:1]) if visit.is_gm else self.for_players
        shared = [
            f"`/{table.command} party reveal` shows players an NPC's sheet",
            "`/gm undo` takes back a slip",
        ]
        return Advice(moment, step, [*commands, *shared * visit.is_gm], buttons)
