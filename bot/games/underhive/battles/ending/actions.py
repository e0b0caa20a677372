"""Settling a player's injury shifts and advances together."""

from typing import Literal

from bot.core.requests import Action
from bot.features.choices.actions import Choose
from bot.games.underhive import lookup
from bot.games.underhive.context import Context
from rules import choices
from rules.errors import Refusal
from rules.underhive import advancement, injuries
from rules.underhive.records import Fighter

PICKS = (advancement.PickStat, advancement.PickCategory)
QUESTIONS = (injuries.Shift, injuries.ConfirmDeath, *PICKS)


def open_questions(ctx: Context) -> list[choices.Choice]:
    """Return the caller's own questions about injuries and advances."""
    if ctx.member is None:
        return []
    owners = (ctx.member.id, None) if ctx.is_gm else (ctx.member.id,)
    return [it for it in ctx.all(choices.Choice) if isinstance(it.question, QUESTIONS) and it.owner in owners]


def ready_to_advance(ctx: Context) -> list[Fighter]:
    """Return the caller's fighters who can roll an advance now."""
    able = (each for each in lookup.my_fighters(ctx) if advancement.can_advance(ctx, each))
    return [each for each in able if not choices.pending(ctx, each, *PICKS)]


class SettleUp(Action, tag="SettleUp"):
    """Roll every advance that is due. With `all`, also give each question its default answer."""

    what: Literal["all", "advances"] = "all"

    def run(self, ctx: Context) -> None:
        while self._settle_next(ctx):
            pass
        if not ctx.events:
            raise Refusal("You have nothing left to settle.")
        # The panel asks for the picks, so they get no post.
        ctx.post_only(lambda it: not _asks_for_a_pick(it.event), since=0)

    def _settle_next(self, ctx: Context) -> bool:
        questions = open_questions(ctx) if self.what == "all" else []
        # A character's death always needs an explicit answer.
        if routine := [it for it in questions if not isinstance(it.question, injuries.ConfirmDeath)]:
            choices.answer(ctx, routine[0], routine[0].default)
        elif fighters := ready_to_advance(ctx):
            advancement.advance(ctx, fighters[0])
        else:
            return False
        return True


def _asks_for_a_pick(event: object) -> bool:
    return isinstance(event, choices.Asked) and isinstance(event.choice.question, PICKS)


class SettleOne(Choose, tag="SettleOne"):
    """Answer one question from the panel, and show the panel again."""
