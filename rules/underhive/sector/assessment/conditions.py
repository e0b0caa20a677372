"""Treacherous conditions and events, which the GM lays on the sector or on one gang, for one turn."""

from collections.abc import Iterable
from dataclasses import replace

from rules.errors import Refusal
from rules.play import Event
from rules.references import Id, SafeText
from rules.state import Record
from rules.underhive.catalogue import Card, Game
from rules.underhive.records import Fighter, Gang
from rules.underhive.sector.cards import wording
from rules.underhive.sector.cards.records import in_play
from rules.underhive.sector.records import require_turn
from rules.value import Value


class ConditionKind(Value):
    """What a condition does. `mark` is put on every fighter in a battle."""

    name: str
    text: str
    treacherous: bool = True
    mark: str = ""
    pins: bool = False
    stops_maglev: bool = False
    income_percent: int = 0
    offers: int = 0
    price_percent: int = 0
    express: bool = False


# A D6 picks among the first six.
KINDS = {
    "power_cut": ConditionKind(
        "Power cut", "The Maglev is not running.", treacherous=False, stops_maglev=True
    ),
    "bad_light": ConditionKind("Bad light", "-1 to hit in battles.", mark="bad_light"),
    "toxic_fog": ConditionKind("Toxic fog", "-1 Initiative and Leadership in battles.", mark="toxic_fog"),
    "slime": ConditionKind("Slime", "-1 Movement in battles.", mark="slime"),
    "quake": ConditionKind("Hive quake", "Each fighter starts a battle pinned on a 1-3.", pins=True),
    "vermin": ConditionKind("Vermin", "Territory brings in a quarter less.", income_percent=-25),
    "boom": ConditionKind(
        "Boom", "Territory brings in a quarter more.", treacherous=False, income_percent=25
    ),
    "caravan": ConditionKind("Guild caravan", "Two more rare offers.", treacherous=False, offers=2),
}


class Condition(Record, tag="Condition"):
    """With no gang, it holds for everyone."""

    parent_field = "gang"
    key: SafeText
    gang: Id | None


class ConditionSet(Event, tag="ConditionSet"):
    key: str
    gang: int | None
    lifted: bool = False


class Shaken(Event, tag="Shaken"):
    pinned: tuple[int, ...]


ConditionEvent = ConditionSet | Shaken


def declare(game: Game, key: str | None, gang: int | None, *, lifted: bool = False) -> None:
    """With no key, roll for one."""
    require_turn(game)
    if key is None and lifted:
        raise Refusal("Name the condition to lift.")
    key = key or list(KINDS)[game.dice.die("Conditions") - 1]
    standing = [each for each in game.under(Condition, gang) if each.key == key]
    if lifted and not standing:
        raise Refusal(f"{KINDS[key].name} is not in force there.")
    for each in standing:
        game.drop(each)
    if not lifted:
        game.put(Condition(game.new_id(), key, gang))
    game.emit(ConditionSet(key, gang, lifted))


def upon(game: Game, gang: int) -> list[ConditionKind]:
    keys = dict.fromkeys(each.key for whom in (None, gang) for each in game.under(Condition, whom))
    hardy = game.catalogue.houses[game.get(Gang, gang).house].hardy
    kinds = [KINDS[key] for key in keys]
    kinds += filter(None, (_of_card(game, card) for it, card in in_play(game) if it.gang in (None, gang)))
    return [kind for kind in kinds if not (hardy and kind.treacherous)]


def _of_card(game: Game, card: Card) -> ConditionKind | None:
    if not (text := wording.conditions(card, game.catalogue)):
        return None
    return ConditionKind(
        card.name,
        text,
        treacherous=card.treacherous,
        mark=card.mark,
        pins=card.pins,
        stops_maglev=card.maglev == "stopped",
        income_percent=card.income_percent,
        offers=card.offers,
        price_percent=card.price_percent,
        express=card.maglev == "express",
    )


def expose(game: Game, fighters: Iterable[Fighter]) -> None:
    """Mark fighters who are about to go into battle."""
    shaken: dict[int, bool] = {}
    for fighter in fighters:
        in_force = upon(game, fighter.gang)
        if any(condition.pins for condition in in_force):
            shaken[fighter.id] = not game.dice.at_least(4, "Footing")
        marks = [condition.mark for condition in in_force if condition.mark] + (
            ["pinned"] if shaken.get(fighter.id) else []
        )
        body = replace(fighter.body, marks=tuple(dict.fromkeys((*fighter.body.marks, *marks))))
        game.put(replace(fighter, body=body))
    if shaken:
        game.emit(Shaken(tuple(id for id, pinned in shaken.items() if pinned)))


def clear(game: Game) -> None:
    for condition in list(game.all(Condition)):
        game.drop(condition)
