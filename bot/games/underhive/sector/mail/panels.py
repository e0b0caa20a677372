"""What a gang has been told and has found, and the questions that wait for the GM."""

from bot.core.dispatch import case_of
from bot.core.requests import Ref
from bot.games.underhive import lookup
from bot.games.underhive.context import Context
from bot.games.underhive.sector.gang_pages import GangPage, back_to_orders
from bot.games.underhive.sector.mail import actions
from bot.games.underhive.sector.maps import places
from bot.games.underhive.words import name_of
from bot.ui.messages import Button, Form, Message, Page, Style, TextField, lines
from bot.ui.rendering import render_reply
from bot.ui.text import count, escape, quote, small
from rules.underhive.records import Gang
from rules.underhive.sector import hexes
from rules.underhive.sector.assessment import briefings, conditions
from rules.underhive.sector.assessment.briefings import Note
from rules.underhive.sector.records import current_turn

LONGEST = 1500


def _note(note: Note) -> str:
    text = quote(escape(note.text))
    if note.kind == "briefing":
        private = " (for your gang alone)" if note.gang else ""
        return lines(f"**Briefing, turn {note.turn}**{private}", text)
    no_answer = {"open": "No answer yet.", "declined": "The GM declines to answer."}.get(note.kind)
    return lines(f"**You asked** {escape(note.question)}", small(no_answer) if no_answer else text)


def _findings(ctx: Context, gang: Gang) -> list[str]:
    abroad = [each for each in hexes.visited(ctx, gang.id) if each.owner != gang.id]
    secret = hexes.require_sector(ctx).secret if any(each.town == "Scum City" for each in abroad) else ""
    found = [f"**{each.spot}** {escape(places.about(ctx, each))}" for each in abroad]
    return [*found, *([lines("**In Scum City**", quote(escape(secret)))] if secret else ())]


class ShowMail(GangPage, tag="ShowMail"):
    def about(self, ctx: Context, gang: Gang) -> Message:
        turn = current_turn(ctx)
        notes = sorted((*ctx.under(Note, None), *ctx.under(Note, gang.id)), key=lambda note: note.id)
        body = lines(
            (f"**{condition.name}** {condition.text}" for condition in conditions.upon(ctx, gang.id)),
            _findings(ctx, gang),
            map(_note, notes),
        )
        left = briefings.questions_left(ctx, gang.id, turn) if turn and turn.phase == "assessment" else 0
        footer = small(f"You may /ask {count(left, 'more question')} this turn.") if left else ""
        text = lines(f"### News for {escape(gang.name)}", body or "Nothing to report.", footer)
        return Message(text, back_to_orders(ctx, gang))


@case_of(render_reply)
def reply_to_read_questions(action: actions.ReadQuestions, ctx: Context) -> Message:
    notes = list(enumerate(actions.waiting(ctx), start=1))
    rows = (
        lines(f"**{number}. {name_of(ctx, note.gang)}**", quote(escape(note.question)))
        for number, note in notes
    )
    answers = [Button(f"Answer {number}", WriteAnswer(note.id), Style.MAIN) for number, note in notes]
    refusals = [Button(f"Decline {number}", actions.AnswerQuestion(note.id)) for number, note in notes]
    return Message(lines(rows) or "No questions are waiting.", answers + refusals)


@case_of(render_reply)
def reply_to_answer_question(action: actions.AnswerQuestion, ctx: Context) -> Message:
    left = len(briefings.unanswered(ctx))
    buttons = [Button("Next", actions.ReadQuestions())] if left else []
    return Message(f"Sent. {count(left, 'question')} left.", buttons)


class WriteAnswer(Page, tag="WriteAnswer"):
    note: int

    def show(self, ctx: Context) -> Form:
        ctx.require_gm()
        asker = ctx.named(ctx.get(Note, self.note).gang or 0)
        text_field = TextField("text", "Only they will see it", required=True, longest=LONGEST)
        return Form(f"Answer {asker}", actions.AnswerQuestion(self.note), [text_field])


class WriteBriefing(Page, tag="WriteBriefing"):
    gang: Ref | None = None

    def show(self, ctx: Context) -> Form:
        ctx.require_gm()
        gang = lookup.gang(ctx, self.gang) if self.gang else None
        label = f"For {gang.name if gang else 'everyone'}"
        text_field = TextField("text", label, required=True, longest=LONGEST)
        return Form("Briefing", actions.Brief(gang.id if gang else None), [text_field])
