"""How Hellspace reads."""

from bot.hellspace.actions import HellAnswer, HellNoteHurt, tags_stamp
from bot.party.sheet_views import ending, section
from bot.party.tables import Table
from bot.store.visit import Visit
from bot.ui.messages import Blank, Button, Form, Message, Page, lines
from bot.ui.telling import Voice, pose, tell
from bot.ui.text import clip, escape
from rules import names
from rules.choices import Asked
from rules.hellspace.challenges import HellCall, HellCalled, HellChallenged, Result, open_calls
from rules.hellspace.characters import HellGearChoice, HellHurt, HellSheet, written

TAG_BUTTONS = 8

_MEANINGS = {
    Result.CRISIS: "Things go badly, and that can't wait.",
    Result.MESS: "It works, in part or at a price.",
    Result.SUCCESS: "It could hardly have gone better.",
}


class HellTable(Table[HellSheet]):
    system = command = "hellspace"

    def card(self, visit: Visit, sheet: HellSheet) -> list[str]:
        return [
            section("Tags", (written(each, "tags") for each in sheet.tags)),
            section("Moves", (written(each, "moves") for each in sheet.moves)),
            section("Gear", (each.name for each in sheet.gear)),
            section("Hurt", sheet.hurts),
        ]

    def brief(self, sheet: HellSheet) -> str:
        tags = [written(each, "tags") for each in sheet.tags[:3]] or ["no Tags"]
        return ", ".join([*tags, *[self.glance(sheet)] * bool(sheet.hurts)])

    def glance(self, sheet: HellSheet) -> str:
        return {0: "unhurt", 1: "hurt"}.get(len(sheet.hurts), "hurt again")


class HellHurtForm(Page):
    sheet: int
    seen: int

    def show(self, visit: Visit) -> Form:
        note = HellNoteHurt(self.sheet, self.seen)
        note.victim(visit)
        blank = Blank("what", "What is the hurt?", required=True, longest=names.LONGEST)
        return Form("Note a hurt", note, [blank])


@tell.register
def _(event: HellChallenged, voice: Voice) -> Message:
    # The words are empty once their player has had them erased.
    tag, move, risk, *_ = *voice.words.split("\n"), "", ""
    using = f" as {tag}" * bool(tag) + f", with {move}" * bool(move)
    text = lines(
        f"**{event.result.name.title()}** for {voice.name(event.sheet)}{using}{ending(risk)}",
        _MEANINGS[event.result],
    )
    sheet = voice.visit.find(HellSheet, event.sheet)
    if sheet is None or event.result is Result.SUCCESS:
        return Message(text)
    return Message(text, [Button("Note a hurt", HellHurtForm(sheet.id, len(sheet.hurts)))])


@tell.register
def _(event: HellCalled, voice: Voice) -> str:
    return f"**A Challenge** for {voice.name(event.sheet)}{ending(voice.words)}"


@tell.register
def _(event: HellHurt, voice: Voice) -> str:
    said = f"{voice.name(event.sheet)} is **hurt{' again' * event.again}**: {voice.words}"
    return lines(
        said, f"The last hurt is not fixed, so anything may follow. {voice.call(None)} decides." * event.again
    )


@pose.register
def _(question: HellCall, voice: Voice) -> Message:
    text = "Which Tag do you use? To add a Move, answer with `/hellspace challenge`."
    sheet, asked = voice.visit.find(HellSheet, question.sheet), voice.told.event
    if sheet is None or not isinstance(asked, Asked):
        return Message(text)
    if risk := open_calls(voice.visit, sheet).get(asked.choice.id):
        text = f"{escape(clip(risk, 60))}: {text[0].lower()}{text[1:]}"
    buttons = [
        Button(written(tag, "tags"), HellAnswer(asked.choice.id, at, tags_stamp(sheet)))
        for at, tag in enumerate(sheet.tags[:TAG_BUTTONS])
    ]
    return Message(text, buttons)


@pose.register
def _(question: HellGearChoice, voice: Voice) -> str:
    return f"Choose one more thing for {voice.name(question.sheet)}."
