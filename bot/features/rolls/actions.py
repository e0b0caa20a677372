"""Rolling on the record."""

from bot.core.requests import Action, SlashOnlyAction
from bot.features.rolls.replaying import NOTATION_VERSION
from bot.store.context import CampaignContext
from rules import names
from rules.dice import roll
from rules.play import Event


class DiceRolled(Event, tag="DiceRolled"):
    """A roll, whose recorded words are the notation as typed, and on a second line the reason."""

    bare: str
    total: int
    notation: int = 1


class RollDice(SlashOnlyAction, tag="RollDice"):
    dice: str
    reason: str = ""
    secret: bool = False

    def run(self, ctx: CampaignContext) -> None:
        dice = names.tidy(self.dice)
        with ctx.among((ctx.me.id,) if self.secret else None):
            rolled = roll(dice, ctx.dice)
            said = f"{dice}\n{names.tidy(self.reason)}".strip()
            ctx.emit(
                DiceRolled(rolled.bare, rolled.total, NOTATION_VERSION),
                words="" if said == rolled.bare else said,
            )


class RenewDice(Action, tag="RenewDice"):
    def run(self, ctx: CampaignContext) -> None:
        ctx.require_gm()
        ctx.renew_dice()
