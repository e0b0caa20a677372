"""Answering a pending choice."""

from bot.core.requests import Action
from bot.store.context import CampaignContext
from rules import choices
from rules.errors import Refusal
from rules.play import Event


class ActedFor(Event, tag="ActedFor"):
    """A GM acted in a player's place."""

    owner: int


def own_choice(ctx: CampaignContext, id: int) -> choices.Choice:
    """Return a choice that the caller may answer: her own, or for a GM any that she can see."""
    choice = ctx.find(choices.Choice, id)
    if choice is None or not (ctx.sees(choice.audience) or choice.owner is None):
        raise Refusal("That has been settled already, so nothing changed.")
    if choice.owner is None:
        ctx.require_gm()
    elif choice.owner != ctx.me.id:
        if not ctx.is_gm:
            raise Refusal("That choice is another player's to make.")
        with ctx.within(choice.scene), ctx.among(choice.audience):
            ctx.emit(ActedFor(choice.owner))
    return choice


class Choose(Action, tag="Choose"):
    choice: int
    key: str = ""
    picked: tuple[str, ...] = ()

    def run(self, ctx: CampaignContext) -> None:
        choices.answer(ctx, own_choice(ctx, self.choice), self.picked[0] if self.picked else self.key)
