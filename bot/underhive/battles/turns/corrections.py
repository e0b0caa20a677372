"""The GM's correction of an attack whose range or cover was stated wrongly."""

from dataclasses import replace

from bot.requests import Action
from bot.store import patches
from bot.store.history import History
from bot.store.visit import Visit
from bot.table.journal.actions import take_back, undoable
from bot.underhive.battles.lookup import the_battle
from rules.dice import Roll
from rules.errors import Refusal
from rules.play import Event
from rules.underhive.battle import deeds
from rules.underhive.battle.records import Battle, Cover
from rules.underhive.battle.rounds import flow


class Corrected(Event):
    """`seq` is the entry that is played again, which may be a correction itself."""

    seq: int
    number: int | None


class CorrectAttack(Action):
    """Play the battle's last attack again as the GM says it was. Dice that were rolled stand."""

    range: int | None = None
    cover: Cover | None = None
    ally_near: bool | None = None

    async def perform(self, visit: Visit, history: History) -> None:
        visit.require_gm()
        battle = the_battle(visit)
        if battle.battlefield is not None:
            raise Refusal("The map settles range and cover. Use /gm undo, and then /field build or place.")
        latest = await history.latest_patch((battle.id,))
        entry, _ = await take_back(visit, history, latest.seq if latest else None)
        deed = next((told.event.deed for told in entry.told if isinstance(told.event, deeds.Declared)), None)
        if not isinstance(deed, deeds.Aimed):
            raise Refusal(
                "The last thing in this battle was not an attack made by hand. Use /gm undo or /gm edit."
            )
        changes = {
            name: value for name, value in vars(self).items() if value not in (None, getattr(deed, name))
        }
        if not changes:
            raise Refusal("Give the range, cover or ally_near that was wrong.")
        corrected, rolls = Corrected(entry.seq, entry.number), list[Roll]()
        while True:
            rolls = [roll for told in entry.told for roll in told.rolls if not roll.kept] + rolls
            earlier = next((told.event.seq for told in entry.told if isinstance(told.event, Corrected)), None)
            if earlier is None:
                break
            entry, patch = await undoable(history, earlier)
            patches.revert(visit, patch)
        with visit.within(visit.get(Battle, battle.id).scene):
            visit.tell(corrected)
        visit.dice.keep(rolls)
        flow.submit(visit, replace(deed, **changes))
