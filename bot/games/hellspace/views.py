"""How Hellspace reads."""

from collections.abc import Sequence

from bot.core.dispatch import case_of
from bot.features.recap.news import News, NewsView, Weight, news_of
from bot.games.hellspace.actions import AnswerCall, CreateCharacter, NoteHurt, tags_checksum
from bot.party.party_game import PartyGame
from bot.party.sheet_views import section
from bot.store.context import CampaignContext
from bot.ui.messages import Button, Form, Message, Page, SelectOption, TextField, lines
from bot.ui.rendering import RenderContext, render_event, render_question
from bot.ui.text import clip, ending, escape
from rules import names
from rules.characteristic_tests import Outcome
from rules.choices import Asked
from rules.hellspace import challenges
from rules.hellspace.challenges import UNTAGGED, Called, CalledChallenge, Challenged, Result, open_calls
from rules.hellspace.characters import Character, GearChoice, Hurt, SecondHurt, written
from rules.hellspace.tables import tables

TAG_BUTTONS = 8

_MEANINGS = {
    Result.CRISIS: "❌ Things go badly, and that can't wait.",
    Result.MESS: "⚠️ It works, in part or at a price.",
    Result.SUCCESS: "✅ It could hardly have gone better.",
}


class Hellspace(PartyGame[Character]):
    kind = Character
    call_question = CalledChallenge
    join_option_name = "ideology"

    def join_options(self, ctx: CampaignContext) -> list[SelectOption]:
        return [SelectOption(each.name, each.name) for each in tables().ideologies.values()]

    def creation(self, ctx: CampaignContext, name: str, option: str) -> CreateCharacter:
        return CreateCharacter(name, option, "", None, npc=False)

    def numbers(self, ctx: CampaignContext, character: Character) -> dict[str, int]:
        return {each.name: each.dice for each in (*character.moves, *character.tags)}

    def tests(self, ctx: CampaignContext, character: Character) -> list[str]:
        return [each.name for each in (*character.tags, UNTAGGED)]

    def roll_test(
        self, ctx: CampaignContext, character: Character, stat: str, modifier: int, near: Sequence[Character]
    ) -> Outcome:
        tag = next((each for each in character.tags if each.name == stat), UNTAGGED)
        result = challenges.roll(ctx.dice, max(1, tag.dice + modifier))
        return Outcome(result is not Result.CRISIS, max(ctx.dice.rolls[-1].faces), result.name.title())

    def card(self, ctx: CampaignContext, sheet: Character) -> list[str]:
        return [
            section("Tags", (written(each, "tags") for each in sheet.tags)),
            section("Moves", (written(each, "moves") for each in sheet.moves)),
            section("Gear", (each.name for each in sheet.gear)),
            section("Hurt", sheet.hurts),
        ]

    def brief(self, sheet: Character) -> str:
        tags = [written(each, "tags") for each in sheet.tags[:3]] or ["no Tags"]
        return ", ".join([*tags, *([self.glance(sheet)] if sheet.hurts else [])])

    def glance(self, sheet: Character) -> str:
        return {0: "unhurt", 1: "hurt"}.get(len(sheet.hurts), "hurt again")


class HurtForm(Page, tag="HellHurtForm"):
    sheet: int
    seen: int

    def show(self, ctx: CampaignContext) -> Form:
        note = NoteHurt(self.sheet, self.seen)
        note.character(ctx)
        box = TextField("what", "What is the hurt?", required=True, longest=names.LONGEST)
        return Form("Note a hurt", note, [box])


@case_of(render_event)
def show_challenged(event: Challenged, view: RenderContext) -> Message:
    # The words are empty once their player has had them erased.
    tag, move, risk, *_ = *view.words.split("\n"), "", ""
    using = (f" as {tag}" if tag else "") + (f", with {move}" if move else "")
    text = lines(
        f"**{event.result.name.title()}** for {view.name(event.sheet)}{using}{ending(risk)}",
        _MEANINGS[event.result],
    )
    sheet = view.ctx.find(Character, event.sheet)
    if sheet is None or event.result is Result.SUCCESS:
        return Message(text)
    return Message(text, [Button("Note a hurt", HurtForm(sheet.id, len(sheet.hurts)))])


@case_of(render_event)
def show_called(event: Called, view: RenderContext) -> str:
    return f"**A Challenge** for {view.name(event.sheet)}{ending(view.words)}"


@case_of(render_event)
def show_hurt(event: Hurt, view: RenderContext) -> str:
    said = f"{view.name(event.sheet)} is **hurt{' again' if event.again else ''}**: {view.words}"
    return lines(said, "The last hurt is not fixed, so anything may follow." if event.again else None)


@case_of(render_question)
def ask_second_hurt(question: SecondHurt, view: RenderContext) -> str:
    return f"What follows from {view.name(question.sheet)}'s second hurt? Tell it in the story."


@case_of(render_question)
def ask_called_challenge(question: CalledChallenge, view: RenderContext) -> Message:
    text = "Which Tag do you use? To add a Move, answer with `/hellspace challenge`."
    sheet, asked = view.ctx.find(Character, question.sheet), view.recorded.event
    if sheet is None or not isinstance(asked, Asked):
        return Message(text)
    # In the post, the call itself is the line above.
    if not view.live and (risk := open_calls(view.ctx, sheet).get(asked.choice.id)):
        text = f"{view.name(sheet.id)} faces “{escape(clip(risk, 60))}”. {text}"
    buttons = [
        Button(written(tag, "tags"), AnswerCall(asked.choice.id, at, tags_checksum(sheet)))
        for at, tag in enumerate(sheet.tags[:TAG_BUTTONS])
    ]
    return Message(text, buttons)


@case_of(render_question)
def ask_gear_choice(question: GearChoice, view: RenderContext) -> str:
    return f"Choose one more thing for {view.name(question.sheet)}."


@case_of(news_of)
def news_of_hurt(event: Hurt, view: NewsView) -> list[News]:
    text = f"{view.name(event.sheet)} is hurt{' again' if event.again else ''}: {view.words}"
    return [News(text.removesuffix(": "), Weight.FATE if event.again else Weight.FALL, [event.sheet])]
