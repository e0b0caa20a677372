"""What /hellspace does."""

import zlib

from bot.core.requests import Action, Ref, SlashOnlyAction
from bot.features.choices.actions import own_choice
from bot.party import access
from bot.store.context import CampaignContext
from bot.ui.matching import match, match_text
from bot.ui.text import listing
from rules import names
from rules.errors import Refusal, require_fresh
from rules.hellspace import challenges, characters
from rules.hellspace.challenges import UNTAGGED, CalledChallenge
from rules.hellspace.characters import Character, Part
from rules.hellspace.tables import Ideology, tables

LONGEST_RISK = 300


def _ideology(name: str | None) -> Ideology | None:
    return match(name, tables().ideologies.values(), "ideology") if name else None


class CreateCharacter(SlashOnlyAction, tag="HellCreate"):
    name: str
    ideology: str | None
    tags: str
    gear: str | None
    npc: bool

    def run(self, ctx: CampaignContext) -> None:
        player, ideology = access.owner(ctx, npc=self.npc), _ideology(self.ideology)
        if self.gear and not ideology:
            raise Refusal(
                "That choice of gear comes with an ideology. Write in any other with /hellspace add."
            )
        option = match_text(self.gear, ideology.options, "gear") if ideology and self.gear else None
        tags = [each for each in self.tags.split(",") if each.strip()]
        characters.create(ctx, self.name, player, ideology, tags, option)


class AddNotable(Action, tag="HellNotable"):
    name: str | None
    ideology: str | None

    def run(self, ctx: CampaignContext) -> None:
        ctx.require_gm()
        if self.name:
            characters.bring_in(ctx, match(self.name, tables().notables, "notable"))
        else:
            characters.bring_in(ctx, characters.roll_notable(ctx, _ideology(self.ideology)))


class AddLine(SlashOnlyAction, tag="HellAdd"):
    sheet: Ref | None
    part: Part
    text: str

    def run(self, ctx: CampaignContext) -> None:
        sheet = access.playable_sheet(ctx, Character, self.sheet)
        characters.add(ctx, sheet, self.part, self.text, by_gm=ctx.is_gm)


class DropLine(Action, tag="HellDrop"):
    sheet: Ref | None
    name: str

    def run(self, ctx: CampaignContext) -> None:
        sheet = access.playable_sheet(ctx, Character, self.sheet)
        characters.drop(ctx, sheet, match(self.name, sheet.lines, "Tag, Move or gear"))


class FaceChallenge(SlashOnlyAction, tag="HellChallenge"):
    sheet: Ref | None
    tag: str | None
    move: str | None
    risk: str

    def run(self, ctx: CampaignContext) -> None:
        sheet = access.playable_sheet(ctx, Character, self.sheet)
        if self.tag is None and len(sheet.tags) > 1:
            raise Refusal(f"Say which Tag: {listing((each.name for each in (*sheet.tags, UNTAGGED)), 'or')}.")
        tag = access.one_of(self.tag, [*sheet.tags, UNTAGGED], "Tag")
        move = match(self.move, sheet.moves, "Move") if self.move else None
        challenges.face(ctx, sheet, tag, move, names.tidy(names.at_most(LONGEST_RISK, self.risk, "A risk")))


class AnswerCall(Action, tag="HellAnswer"):
    """Answer a called Challenge with the Tag at index `tag`. `seen` is the checksum of the Tags shown."""

    choice: int
    tag: int
    seen: int

    def run(self, ctx: CampaignContext) -> None:
        choice = own_choice(ctx, self.choice)
        sheet = ctx.get(Character, choice.subject)
        tags = tags_checksum(sheet) if isinstance(choice.question, CalledChallenge) else None
        require_fresh(self.seen, tags, "for Tags that have changed", "Answer with /hellspace challenge.")
        challenges.face(ctx, sheet, access.one_of(self.tag, sheet.tags, "Tag"), answers=choice)


def tags_checksum(sheet: Character) -> int:
    """Return a checksum of her Tags. Posted buttons hold it, so the text that is summed must not change."""
    return zlib.crc32(
        f"(HellSheet(id={sheet.id}, name='', player=None, notes='', retired=False, fray=None,"
        f" revealed=False, tags={sheet.tags!r}, moves=(), gear=(), hurts=()),)".encode()
    )


class NoteHurt(Action, tag="HellNoteHurt"):
    """Note a hurt on a sheet. A button says how many it has `seen`, so that a double tap counts once."""

    sheet: Ref | None
    seen: int | None = None
    what: str = ""

    def character(self, ctx: CampaignContext) -> Character:
        sheet = access.playable_sheet(ctx, Character, self.sheet)
        require_fresh(self.seen, len(sheet.hurts), remedy="Use /hellspace hurt.")
        return sheet

    def run(self, ctx: CampaignContext) -> None:
        characters.hurt(ctx, self.character(ctx), self.what)


class FixHurt(Action, tag="HellFix"):
    sheet: Ref | None
    what: str | None

    def run(self, ctx: CampaignContext) -> None:
        sheet = access.playable_sheet(ctx, Character, self.sheet)
        characters.fix(ctx, sheet, match_text(self.what, sheet.hurts, "hurt") if self.what else None)
