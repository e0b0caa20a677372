"""Characters, monsters and vehicles, and how each comes into play."""

from dataclasses import replace
from typing import Annotated, Literal, get_args

from rules import choices
from rules.party import sheets
from rules.party.sheets import Game, Sheet
from rules.references import Id, RecordRef, Score
from rules.state import State
from rules.warphammer import gear
from rules.warphammer.gear import UNARMED, Gear, Scale
from rules.warphammer.tables import DOMAINS, GODS, God, Stock, Trick, tables

Ability = Literal["WAR", "DARK", "GRIM"]
Fate = Literal["", "critical", "tended", "dead", "spawn", "demon", "banished", "wrecked"]

ABILITIES: tuple[Ability, ...] = get_args(Ability)
VOID_BOAT = "Void-Boat"

_INCAPACITIES = {
    "critical": "out of action and dying",
    "tended": "out of action until a rest",
    "spawn": "a mindless spawn",
    "demon": "lost to a demon",
}


class Unit(Sheet, tag="WarpSheet"):
    """A character or a vehicle. Only a character has Ability `scores`, which a Long Rest makes `full`."""

    scores: tuple[Score, ...]
    full: tuple[Score, ...]
    hp: Score
    full_hp: Score
    gear: tuple[Gear, ...]
    god: God | None = None
    scale: Scale = 0
    demon: bool = False
    tricks: tuple[Trick, ...] = ()
    rides: Annotated[int, RecordRef("WarpSheet")] | None = None
    fate: Fate = ""
    flayed: bool = False
    group_boat: bool = False

    @property
    def incapacity(self) -> str:
        if self.fate:
            return _INCAPACITIES.get(self.fate, self.fate)
        return "paralysed" if self.is_character and not self.score("DARK") else ""

    @property
    def is_character(self) -> bool:
        return bool(self.scores)

    @property
    def is_shared(self) -> bool:
        return self.group_boat

    @property
    def is_gone(self) -> bool:
        return self.fate in {"dead", "spawn", "demon", "banished"}

    def score(self, ability: Ability) -> int:
        return self.scores[ABILITIES.index(ability)] if self.scores else 0

    def has(self, word: str) -> bool:
        return any(word in each.words for each in self.gear)


def with_score(scores: tuple[int, ...], ability: Ability, score: int) -> tuple[int, ...]:
    return tuple(score if each == ability else old for each, old in zip(ABILITIES, scores, strict=False))


def weapons(state: State, sheet: Unit) -> list[Gear]:
    """Return a unit's weapons, biggest die first. A rider also has the guns of her ride, while it runs."""
    ride = state.find(Unit, sheet.rides)
    mounted = ride.gear if ride and not ride.incapacity and not ride.retired else ()
    carried = sorted((each for each in (*sheet.gear, *mounted) if each.die), key=lambda each: -each.die)
    return [*carried, UNARMED] if sheet.is_character else carried


def roll_up(game: Game, name: str, player: int | None, god: God | None = None) -> Unit:
    """Roll up a character. A package that names a God overrules the one that was asked for."""
    name = sheets.new_name(game, name)
    with game.among(sheets.audience_for(player)):
        scores = tuple(game.dice.total(3, ability) for ability in ABILITIES)
        hp = game.dice.die("HP")
    package = tables().package(max(scores), hp)
    made = bring_in(game, Stock(name, hp, package.gear, scores, package.god or god), player=player)
    if god and made.god != god:
        with game.among(made.audience):
            fact = f"serves {made.god} and not {god}, as the package decides"
            game.emit(sheets.SheetAmended(made.id, fact))
    if package.rides:
        ride = bring_in(game, tables().named(package.rides), f"{name[:45]}'s {package.rides}", player)
        made = sheets.change(game, made, rides=ride.id)
    if player is not None and not any(each.group_boat for each in game.all(Unit)):
        boat = _from_stock(game, tables().named(VOID_BOAT))
        sheets.enter(game, replace(boat, group_boat=True, revealed=True))
    if made.god is None:
        _ask_for_god(game, made)
    return made


def _ask_for_god(game: Game, sheet: Unit) -> None:
    """Ask which God she serves. The default goes by her scores, so the silent don't all serve one God."""
    options = [choices.Option(each, f"{each}: {DOMAINS[each]}") for each in GODS]
    default = GODS[sum(sheet.scores) % len(GODS)]
    with game.among(sheet.audience):
        choices.ask(game, sheet, GodChoice(sheet.id), options, owner=sheet.player, default=default)


class GodChoice(choices.Question, tag="WarpGodChoice"):
    sheet: Id

    def settle(self, play: Game, answer: str) -> None:
        sheets.write(play, play.get(Unit, self.sheet), f"serves {answer}", god=answer)


def bring_in(game: Game, stock: Stock, name: str = "", player: int | None = None) -> Unit:
    return sheets.enter(game, _from_stock(game, stock, name, player))


def _from_stock(game: Game, stock: Stock, name: str = "", player: int | None = None) -> Unit:
    """Return a unit made from a stock profile, numbered if its name is taken."""
    name = sheets.spare_name(game, name or stock.name)
    kit = tuple(map(gear.read, stock.gear))
    return Unit(
        game.new_id(),
        name,
        player,
        scores=stock.scores,
        full=stock.scores,
        hp=stock.hp,
        full_hp=stock.hp,
        gear=kit,
        god=stock.god,
        scale=stock.scale,
        demon=stock.demon,
        tricks=stock.tricks,
        notes=stock.notes,
    )


def equip(game: Game, sheet: Unit, item: Gear) -> None:
    sheets.new_line(item.name, (each.name for each in sheet.gear))
    sheets.write(game, sheet, "gains", str(item), gear=(*sheet.gear, item))


def drop(game: Game, sheet: Unit, item: Gear) -> None:
    sheets.write(game, sheet, "loses", item.name, gear=tuple(each for each in sheet.gear if each != item))
