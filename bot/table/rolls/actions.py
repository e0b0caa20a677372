"""Rolling on the record."""

from bot.requests import Action, Typed
from bot.store.visit import Visit
from bot.table.rolls.replaying import NOTATION_VERSION
from rules import names
from rules.dice import roll
from rules.play import Event


class DiceRolled(Event):
    """The told words are the notation as it was typed, and on a second line the reason."""

    bare: str
    total: int
    notation: int = 1


class RollDice(Typed):
    dice: str
    reason: str = ""
    secret: bool = False

    def run(self, visit: Visit) -> None:
        dice = names.tidy(self.dice)
        with visit.among((visit.me.id,) if self.secret else None):
            rolled = roll(dice, visit.dice)
            said = f"{dice}\n{names.tidy(self.reason)}".strip()
            visit.tell(
                DiceRolled(rolled.bare, rolled.total, NOTATION_VERSION),
                words="" if said == rolled.bare else said,
            )


class RenewDice(Action):
    def run(self, visit: Visit) -> None:
        visit.require_gm()
        visit.renew_dice()
