"""An undo is no way to fish for better dice: a roll that is made again shows both results."""

from bot.store.context import CampaignContext
from bot.store.history import Entry
from bot.store.patches import EVERYTHING, Patch
from rules.audience import Audience
from rules.dice import Roll
from rules.play import Event, RecordedEvent
from rules.references import Id
from rules.state import Record


class Voided(Record, tag="Voided"):
    """Dice from an undone entry, kept until the same roll is made again or the phase changes."""

    undoable = False

    number: int | None
    scopes: tuple[Id, ...]
    audience: Audience
    rolls: tuple[Roll, ...]


class RolledBefore(Event, tag="RolledBefore"):
    number: int | None
    rolls: tuple[Roll, ...]


def void(ctx: CampaignContext, entry: Entry, patch: Patch) -> None:
    for audience in dict.fromkeys(recorded.audience for recorded in entry.events if recorded.rolls):
        rolls = tuple(
            roll for recorded in entry.events if recorded.audience == audience for roll in recorded.rolls
        )
        ctx.put(Voided(ctx.new_secret_id(), entry.number, patch.scopes, audience, rolls))


def show_earlier(ctx: CampaignContext) -> None:
    """Show the voided dice just after the first event that rolls one of them again."""
    if not ctx.all(Voided) or ctx.undoes or not ctx.events:
        return
    touched = {record.scope for pair in ctx.changes() for record in pair if record}
    for voided in list(ctx.all(Voided)):
        related = EVERYTHING in voided.scopes or not touched.isdisjoint(voided.scopes)
        at = _first_repeat(ctx, voided) if related else None
        if at is not None:
            earlier = RolledBefore(voided.number, voided.rolls)
            ctx.insert_event(
                at + 1, RecordedEvent(earlier, audience=voided.audience, scene=ctx.events[at].scene)
            )
        if at is not None or ctx.undo_barrier:
            ctx.drop(voided)


def _first_repeat(ctx: CampaignContext, voided: Voided) -> int | None:
    labels = {roll.label for roll in voided.rolls}
    for at, recorded in enumerate(ctx.events):
        if recorded.audience == voided.audience and any(
            roll.label in labels and not roll.kept for roll in recorded.rolls
        ):
            return at
    return None
