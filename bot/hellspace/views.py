"""How Hellspace reads."""

from bot.hellspace.actions import HellNoteHurt
from bot.party import access
from bot.party.sheet_views import parts, section
from bot.party.tables import Table
from bot.store.visit import Visit, require_fresh, stamp
from bot.ui.messages import Blank, Button, Form, Message, Page, lines
from bot.ui.telling import Voice, pose, tell
from rules import names
from rules.hellspace.challenges import HellCall, HellCalled, HellChallenged, Result
from rules.hellspace.characters import HellGearChoice, HellHurt, HellSheet, written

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
        return ", ".join([*tags, *["hurt again" if len(sheet.hurts) > 1 else "hurt"] * bool(sheet.hurts)])


class HellHurtForm(Page):
    sheet: int
    seen: int

    def show(self, visit: Visit) -> Form:
        require_fresh(self.seen, access.played(visit, HellSheet, self.sheet))
        blank = Blank("what", "What is the hurt?", required=True, longest=names.LONGEST)
        return Form("Note a hurt", HellNoteHurt(self.sheet, self.seen), [blank])


@tell.register
def _(event: HellChallenged, voice: Voice) -> Message:
    tag, move, risk = parts(voice, 3)
    using = f" as {tag}" * bool(tag) + f", with {move}" * bool(move)
    text = lines(
        f"**{event.result.name.title()}** for {voice.name(event.sheet)}{using}"
        + (f": {risk}" if risk else "."),
        _MEANINGS[event.result],
    )
    sheet = voice.visit.find(HellSheet, event.sheet)
    if sheet is None or event.result is Result.SUCCESS:
        return Message(text)
    return Message(text, [Button("Note a hurt", HellHurtForm(sheet.id, stamp(sheet)))])


@tell.register
def _(event: HellCalled, voice: Voice) -> str:
    return f"**A Challenge** for {voice.name(event.sheet)}" + (f": {voice.words}" if voice.words else ".")


@tell.register
def _(event: HellHurt, voice: Voice) -> str:
    said = f"{voice.name(event.sheet)} is **hurt{' again' * event.again}**: {voice.words}"
    return lines(
        said, f"The last hurt is not fixed, so anything may follow. {voice.call(None)} decides." * event.again
    )


@pose.register
def _(question: HellCall, voice: Voice) -> str:
    return "Which Tag do you use? To add a Move, answer with `/hellspace challenge`."


@pose.register
def _(question: HellGearChoice, voice: Voice) -> str:
    return f"Choose one more thing for {voice.name(question.sheet)}."
