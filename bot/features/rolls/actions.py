"""Rolling on the record."""

from bot.core.requests import Action, SlashOnlyAction
from bot.features.rolls.names import NamedRoll
from bot.features.rolls.replaying import NOTATION_VERSION
from bot.store.context import CampaignContext
from rules import names
from rules.dice import roll
from rules.play import Event
from rules.references import MemberId, Owner
from rules.state import Record

MOST_UNREAD = 20


class DiceRolled(Event, tag="DiceRolled"):
    """A roll, whose recorded words are three lines: the notation, the reason, and what names stood for."""

    bare: str
    total: int
    notation: int = 1


class UnreadRoll(Record, tag="UnreadRoll"):
    """A player's secret roll, in the entry `seq`, that no GM has marked as read.

    Of the GMs who play, only `playing_gm` may read it, since she called for it.
    """

    undoable = False

    member: Owner
    seq: int
    playing_gm: MemberId | None = None


def note_for_gm(ctx: CampaignContext, member: int, playing_gm: int | None = None) -> None:
    """Put this entry, in which a player rolls in secret, on the GM's to-do list."""
    ctx.put(UnreadRoll(ctx.new_secret_id(), member, ctx.campaign.entries + 1, playing_gm))
    for old in list(ctx.all(UnreadRoll))[:-MOST_UNREAD]:
        ctx.drop(old)


class RollDice(SlashOnlyAction, tag="RollDice"):
    dice: str
    reason: str = ""
    secret: bool = False
    character: str | None = None

    def run(self, ctx: CampaignContext) -> None:
        with ctx.among((ctx.me.id,) if self.secret else None):
            named = NamedRoll(ctx, names.tidy(self.dice), self.character)
        with ctx.among((ctx.me.id,) if self.secret or named.audience is not None else None):
            rolled = roll(named.text, ctx.dice)
            said = f"{named.text}\n{names.tidy(self.reason)}\n{named.note}".strip()
            ctx.emit(
                DiceRolled(rolled.bare, rolled.total, NOTATION_VERSION),
                words="" if said == rolled.bare else said,
            )
        if self.secret and not ctx.is_gm:
            note_for_gm(ctx, ctx.me.id)


class RenewDice(Action, tag="RenewDice"):
    def run(self, ctx: CampaignContext) -> None:
        ctx.require_gm()
        ctx.renew_dice()
