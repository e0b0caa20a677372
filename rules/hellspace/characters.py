"""A Hellspace character: Tags, Moves, gear and hurt."""

import re
from collections.abc import Sequence
from typing import Annotated, Literal

from rules import choices, names
from rules.dice import D66
from rules.errors import Refusal
from rules.hellspace.tables import Ideology, Notable, tables
from rules.party import sheets
from rules.party.sheets import Game, Sheet
from rules.play import DAY, Event
from rules.references import Id, OnImport, Prose, SafeText, between
from rules.value import Value

Part = Literal["tags", "moves", "gear"]

STARTING_TAGS = (3, 2, 2)
MOST_DICE = 9

_SCORED = re.compile(r"(.*?)\s*(?:\(\s*\+?(\d+)\s*\)|\+(\d+)|\s(\d))\.?")


class Line(Value):
    """A Tag with its score, a Move with its bonus, or gear."""

    name: SafeText
    dice: Annotated[int, between(0, MOST_DICE)] = 0


class CalledRisk(Value):
    """The risk that the GM named in calling a Challenge, which waits in this choice."""

    choice: Id
    risk: Prose


class Character(Sheet, tag="HellSheet"):
    tags: Annotated[tuple[Line, ...], OnImport(lambda tags: all(each.dice for each in tags))] = ()
    moves: tuple[Line, ...] = ()
    gear: tuple[Line, ...] = ()
    hurts: tuple[SafeText, ...] = ()
    calls: tuple[CalledRisk, ...] = ()

    @property
    def lines(self) -> tuple[Line, ...]:
        return *self.tags, *self.moves, *self.gear

    def part(self, part: Part) -> tuple[Line, ...]:
        return {"tags": self.tags, "moves": self.moves, "gear": self.gear}[part]


class Hurt(Event, tag="HellHurt"):
    sheet: int
    again: bool


def read(text: str, default: int = 0) -> Line:
    """Read "Vehicle Thief (2)" or "Spot a Lie (+1)"."""
    found = _SCORED.fullmatch(names.tidy(text)[:200])
    if not found:
        return Line(names.new_name(text), default)
    if (dice := int(found[2] or found[3] or found[4])) > MOST_DICE:
        raise Refusal(f"A Tag or a Move gives at most {MOST_DICE} dice.")
    return Line(names.new_name(found[1]), dice)


def _with_tags(tags: tuple[Line, ...], typed: Sequence[str], *, free: bool) -> tuple[Line, ...]:
    """Return the Tags with the typed ones added. One with no score takes the best that is left."""
    best, other, _ = STARTING_TAGS
    scored = [read(text) for text in typed]
    for text in typed:
        tag = read(text, other if any(each.dice >= best for each in (*tags, *scored)) else best)
        if tag.dice < 1:
            raise Refusal("A Tag needs a score of 1 or more, as in Vehicle Thief (2).")
        tags += (Line(sheets.new_line(tag.name, (each.name for each in tags)), tag.dice),)
    scores = sorted((each.dice for each in tags), reverse=True)
    too_good = any(score > most for score, most in zip(scores, STARTING_TAGS, strict=False))
    if not free and (too_good or len(scores) > len(STARTING_TAGS)):
        raise Refusal("A character has three Tags, one at 3 and two at 2. Only the GM can give more.")
    return tags


def create(
    game: Game,
    name: str,
    player: int | None,
    ideology: Ideology | None,
    tags: Sequence[str] = (),
    option: str | None = None,
) -> Character:
    """Add a character. An ideology rolls a Wild Card and a role, which is a Tag unless she named three."""
    name = sheets.new_name(game, name)
    if ideology is None and not tags:
        raise Refusal("Choose an ideology, or give Tags such as: Vehicle Thief (3), Clean Freak (2).")
    rolled: tuple[Line, ...] = ()
    moves, gear = [], []
    if ideology:
        with game.among(sheets.audience_for(player)):
            role, role_move = game.pick(ideology.roles, "Role")
            wild_move, wild_gear = tables().wild_cards[D66.index(game.dice.d66("Wild Card"))]
        if len(tags) < len(STARTING_TAGS) or player is None:
            best_taken = any(read(text).dice >= STARTING_TAGS[0] for text in tags)
            rolled = (Line(f"{ideology.name} {role}", STARTING_TAGS[1 if best_taken else 0]),)
        moves = [ideology.move, role_move, wild_move]
        gear = [*ideology.gear, wild_gear, *filter(None, [option])]
    all_tags = _with_tags(rolled, tags, free=player is None)
    made = Character(game.new_id(), name, player, all_tags, tuple(map(Line, moves)), tuple(map(Line, gear)))
    sheets.enter(game, made)
    if ideology and option is None:
        options = [choices.Option(str(at), each) for at, each in enumerate(ideology.options)]
        with game.among(made.audience):
            choices.ask(game, made, GearChoice(made.id, ideology.options), options, owner=player)
    return made


class GearChoice(choices.Question, tag="HellGearChoice"):
    sheet: Id
    options: tuple[SafeText, ...]

    def settle(self, play: Game, answer: str) -> None:
        sheet, item = play.get(Character, self.sheet), self.options[int(answer)]
        sheets.write(play, sheet, "gains", item, gear=(*sheet.gear, Line(item)))


def roll_notable(game: Game, ideology: Ideology | None) -> Notable:
    ideology = ideology or game.pick(list(tables().ideologies.values()), "Ideology")
    return game.pick(ideology.notables, "Notable")


def bring_in(game: Game, notable: Notable) -> Character:
    lines = (read(notable.tag),), tuple(map(read, notable.moves)), tuple(map(Line, notable.gear))
    return sheets.enter(game, Character(game.new_id(), sheets.spare_name(game, notable.name), None, *lines))


def add(game: Game, sheet: Character, part: Part, text: str, *, by_gm: bool) -> None:
    if part == "tags":
        lines = _with_tags(sheet.tags, [text], free=by_gm)
    else:
        line = read(text) if part == "moves" else Line(text)
        if line.dice and not by_gm:
            raise Refusal("Only the GM can give a Move that adds dice.")
        name = sheets.new_line(line.name, (each.name for each in sheet.part(part)))
        lines = (*sheet.part(part), Line(name, line.dice))
    sheets.write(game, sheet, "gains", written(lines[-1], part), **{part: lines})


def drop(game: Game, sheet: Character, line: Line) -> None:
    part: Part = "tags" if line in sheet.tags else "moves" if line in sheet.moves else "gear"
    kept = tuple(each for each in sheet.part(part) if each != line)
    sheets.write(game, sheet, "loses", written(line, part), **{part: kept})


def written(line: Line, part: Part) -> str:
    return f"{line.name} ({'+' if part == 'moves' else ''}{line.dice})" if line.dice else line.name


def hurt(game: Game, sheet: Character, what: str) -> None:
    """Add a hurt, even if she has one of that name already."""
    if len(sheet.hurts) >= sheets.MOST_LINES:
        raise Refusal(f"{sheet.name}'s sheet has no room for more hurt. Fix some first.")
    what = names.new_name(what)
    sheets.change(game, sheet, hurts=(*sheet.hurts, what))
    game.emit(Hurt(sheet.id, again=bool(sheet.hurts)), words=what)
    if sheet.hurts and sheet.player is not None and not choices.pending(game, sheet, SecondHurt):
        options = [choices.Option("on", "Plays on"), choices.Option("out", "Leaves the story")]
        choices.ask(game, sheet, SecondHurt(sheet.id), options, owner=None, wait=7 * DAY)


class SecondHurt(choices.Question, tag="HellSecondHurt"):
    """Asks the GM whether a character who is hurt again is out, since the rules leave that open."""

    sheet: Id

    def settle(self, play: Game, answer: str) -> None:
        sheet = play.get(Character, self.sheet)
        if answer == "out":
            sheets.retire(play, sheet)
        else:
            play.emit(sheets.SheetAmended(sheet.id, "plays on"))


def fix(game: Game, sheet: Character, what: str | None = None) -> None:
    """Fix one hurt: the latest, unless another is named."""
    if not sheet.hurts:
        raise Refusal(f"{sheet.name} is not hurt.")
    left = list(sheet.hurts)
    fixed = left.pop(-1 if what is None else left.index(what))
    sheets.amend(game, sheet, "recovers from", fixed, hurts=tuple(left))
    if len(left) < 2:
        choices.withdraw_all(game, sheet, SecondHurt)
