"""Asking the GM, and the GM's answers, briefings and conditions."""

from bot.core.requests import Action, Ref, SlashOnlyAction
from bot.features.whispers import actions as whispers
from bot.games.underhive import lookup
from bot.games.underhive.context import Context
from bot.games.underhive.rulings.actions import Peeked
from rules import names
from rules.errors import Refusal
from rules.underhive.sector.assessment import briefings, conditions
from rules.underhive.sector.records import current_turn, require_turn

AT_A_TIME = 5


def _tidied(text: str) -> str:
    if tidied := "\n".join(filter(None, map(names.tidy, text.splitlines()))):
        return tidied
    raise Refusal("There are no words in that.")


class AskTheGm(SlashOnlyAction, tag="AskTheGm"):
    question: str
    gang: Ref | None = None

    def run(self, ctx: Context) -> None:
        if current_turn(ctx):
            briefings.ask(ctx, lookup.own_gang(ctx, self.gang), _tidied(self.question))
        else:
            whispers.ask(ctx, self.question)


def waiting(ctx: Context) -> list[briefings.Note]:
    return briefings.unanswered(ctx)[:AT_A_TIME]


class ReadQuestions(Action, tag="ReadQuestions"):
    """Show the open questions. They may reveal plans, so for a GM who plays this is announced."""

    def run(self, ctx: Context) -> None:
        ctx.require_gm()
        for gang in dict.fromkeys(note.gang for note in waiting(ctx)):
            if gang and not lookup.is_insider(ctx, gang):
                ctx.emit(Peeked(gang))


class AnswerQuestion(Action, tag="AnswerQuestion"):
    """Answer a gang's question as the GM, or with no text decline to."""

    note: int
    text: str = ""

    def run(self, ctx: Context) -> None:
        ctx.require_gm()
        briefings.reply(ctx, ctx.get(briefings.Note, self.note), self.text and _tidied(self.text))


class Brief(Action, tag="Brief"):
    gang: Ref | None = None
    text: str = ""

    def run(self, ctx: Context) -> None:
        ctx.require_gm()
        briefings.brief(ctx, _tidied(self.text), lookup.gang(ctx, self.gang).id if self.gang else None)


class SetCondition(SlashOnlyAction, tag="SetCondition"):
    key: str | None = None
    gang: Ref | None = None
    lift: bool = False

    def run(self, ctx: Context) -> None:
        ctx.require_gm()
        gang = lookup.gang(ctx, self.gang).id if self.gang else None
        with ctx.within(require_turn(ctx).scene):
            with ctx.among((gang,) if gang else None):
                conditions.declare(ctx, self.key, gang, lifted=self.lift)
            if gang:
                ctx.emit(briefings.MailCame(gang))
