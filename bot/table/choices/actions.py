"""Answering a pending choice."""

from bot.requests import Action
from bot.store.visit import Visit
from rules import choices
from rules.errors import Refusal
from rules.play import Event


class ActedFor(Event):
    """A GM acted in a player's place."""

    owner: int


def mine(visit: Visit, id: int) -> choices.Choice:
    """Give a choice that the caller may answer: her own, or for a GM any that she can see."""
    choice = visit.find(choices.Choice, id)
    if choice is None or not (visit.sees(choice.audience) or choice.owner is None):
        raise Refusal("That has been settled already, so nothing changed.")
    if choice.owner is None:
        visit.require_gm()
    elif choice.owner != visit.me.id:
        if not visit.is_gm:
            raise Refusal("That choice is another player's to make.")
        with visit.within(choice.scene), visit.among(choice.audience):
            visit.tell(ActedFor(choice.owner))
    return choice


class Choose(Action):
    choice: int
    key: str = ""
    picked: tuple[str, ...] = ()

    def run(self, visit: Visit) -> None:
        choices.answer(visit, mine(visit, self.choice), self.picked[0] if self.picked else self.key)
