"""An undo is no way to fish for better dice: a roll that is made again shows both results."""

from bot.store.history import Entry
from bot.store.patches import EVERYTHING, Patch
from bot.store.visit import Visit
from rules.audience import Audience
from rules.dice import Roll
from rules.play import Event, Told
from rules.state import Record


class Voided(Record):
    """Dice from an undone entry, kept until the same roll is made again or the phase changes."""

    undoable = False

    number: int | None
    scopes: tuple[int, ...]
    audience: Audience
    rolls: tuple[Roll, ...]


class RolledBefore(Event):
    number: int | None
    rolls: tuple[Roll, ...]


def void(visit: Visit, entry: Entry, patch: Patch) -> None:
    for audience in dict.fromkeys(told.audience for told in entry.told if told.rolls):
        rolls = tuple(roll for told in entry.told if told.audience == audience for roll in told.rolls)
        visit.put(Voided(visit.new_secret_id(), entry.number, patch.scopes, audience, rolls))


def show_earlier(visit: Visit) -> None:
    """Tell the voided dice just after the first event that rolls one of them again."""
    if not visit.all(Voided) or visit.undoes or not visit.told:
        return
    touched = {record.scope for pair in visit.changes() for record in pair if record}
    for voided in list(visit.all(Voided)):
        related = EVERYTHING in voided.scopes or not touched.isdisjoint(voided.scopes)
        at = _first_repeat(visit, voided) if related else None
        if at is not None:
            earlier = RolledBefore(voided.number, voided.rolls)
            visit.told.insert(at + 1, Told(earlier, audience=voided.audience, scene=visit.told[at].scene))
        if at is not None or visit.watershed:
            visit.drop(voided)


def _first_repeat(visit: Visit, voided: Voided) -> int | None:
    labels = {roll.label for roll in voided.rolls}
    for at, told in enumerate(visit.told):
        if told.audience == voided.audience and any(
            roll.label in labels and not roll.kept for roll in told.rolls
        ):
            return at
    return None
