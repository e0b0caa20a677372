"""What /hellspace does."""

from bot.party import access
from bot.requests import Action, Ref, Typed
from bot.store.visit import Visit, stamp
from bot.table.choices.actions import mine
from bot.ui.matching import match
from bot.ui.text import listing
from rules import names
from rules.errors import Refusal
from rules.hellspace import challenges, characters
from rules.hellspace.challenges import UNTAGGED, HellCall
from rules.hellspace.characters import HellSheet, Line, Part
from rules.hellspace.tables import Ideology, tables
from rules.play import HOUR

LONGEST_RISK = 300


def _ideology(name: str | None) -> Ideology | None:
    return match(name, tables().ideologies.values(), "ideology") if name else None


class HellCreate(Typed):
    name: str
    ideology: str | None
    tags: str
    gear: str | None
    npc: bool

    def run(self, visit: Visit) -> None:
        player, ideology = access.owner(visit, npc=self.npc), _ideology(self.ideology)
        if self.gear and not ideology:
            raise Refusal(
                "That choice of gear comes with an ideology. Write in any other with /hellspace add."
            )
        option = (
            match(self.gear, map(Line, ideology.options), "gear").name if ideology and self.gear else None
        )
        tags = [each for each in self.tags.split(",") if each.strip()]
        characters.create(visit, self.name, player, ideology, tags, option)


class HellNotable(Action):
    name: str | None
    ideology: str | None

    def run(self, visit: Visit) -> None:
        visit.require_gm()
        if self.name:
            characters.bring_in(visit, match(self.name, tables().notables, "notable"))
        else:
            characters.bring_in(visit, characters.roll_notable(visit, _ideology(self.ideology)))


class HellAdd(Typed):
    sheet: Ref | None
    part: Part
    text: str

    def run(self, visit: Visit) -> None:
        sheet = access.played(visit, HellSheet, self.sheet)
        characters.add(visit, sheet, self.part, self.text, by_gm=visit.is_gm)


class HellDrop(Action):
    sheet: Ref | None
    name: str

    def run(self, visit: Visit) -> None:
        sheet = access.played(visit, HellSheet, self.sheet)
        characters.drop(visit, sheet, match(self.name, sheet.lines, "Tag, Move or gear"))


class HellChallenge(Typed):
    sheet: Ref | None
    tag: str | None
    move: str | None
    risk: str

    def run(self, visit: Visit) -> None:
        sheet = access.played(visit, HellSheet, self.sheet)
        if self.tag is None and len(sheet.tags) > 1:
            raise Refusal(f"Say which Tag: {listing((each.name for each in (*sheet.tags, UNTAGGED)), 'or')}.")
        tag = access.one_of(self.tag, [*sheet.tags, UNTAGGED], "Tag")
        move = match(self.move, sheet.moves, "Move") if self.move else None
        if len(self.risk) > LONGEST_RISK:
            raise Refusal(
                f"A risk can have up to {LONGEST_RISK} characters, and that one has {len(self.risk)}."
            )
        challenges.face(visit, sheet, tag, move, names.tidy(self.risk))


class HellCallFor(Typed):
    sheets: str
    risk: str
    hours: int

    def run(self, visit: Visit) -> None:
        visit.require_gm()
        for sheet in access.find_all(visit, HellSheet, self.sheets):
            challenges.call(visit, sheet, names.tidy(self.risk), self.hours * HOUR)


class HellAnswer(Action):
    """A called Challenge, met with the Tag at place `tag` among those that were `seen`."""

    choice: int
    tag: int
    seen: int

    def run(self, visit: Visit) -> None:
        choice = mine(visit, self.choice)
        sheet = visit.get(HellSheet, choice.subject)
        if not isinstance(choice.question, HellCall) or self.seen != tags_stamp(sheet):
            raise Refusal("The Tags have changed since that was posted. Answer with /hellspace challenge.")
        challenges.face(visit, sheet, access.one_of(self.tag, sheet.tags, "Tag"), answers=choice)


def tags_stamp(sheet: HellSheet) -> int:
    return stamp(HellSheet(sheet.id, "", None, sheet.tags))


class HellNoteHurt(Action):
    """A button says how many hurts it has `seen`, so that a double tap counts once."""

    sheet: Ref | None
    seen: int | None = None
    what: str = ""

    def victim(self, visit: Visit) -> HellSheet:
        sheet = access.played(visit, HellSheet, self.sheet)
        if self.seen not in (None, len(sheet.hurts)):
            raise Refusal("That button is out of date, so nothing changed. Use /hellspace hurt.")
        return sheet

    def run(self, visit: Visit) -> None:
        characters.hurt(visit, self.victim(visit), self.what)


class HellFix(Action):
    sheet: Ref | None
    what: str | None

    def run(self, visit: Visit) -> None:
        sheet = access.played(visit, HellSheet, self.sheet)
        characters.fix(
            visit, sheet, match(self.what, map(Line, sheet.hurts), "hurt").name if self.what else None
        )
