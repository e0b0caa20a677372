"""Treacherous conditions and events, which the GM lays on the sector or on one gang, for one turn."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial

from rules.errors import Refusal
from rules.play import Event
from rules.references import Id, SafeText
from rules.state import Record
from rules.underhive.catalogue import Card, Game
from rules.underhive.records import Fighter, Gang
from rules.underhive.sector.cards import wording
from rules.underhive.sector.cards.records import in_play
from rules.underhive.sector.records import require_turn

_treacherous = partial(Card, treacherous=True)
# Each works as an event's card does. A D6 picks among the first six.
KINDS = {
    each.key: each
    for each in (
        Card("power_cut", "Power cut", text="The Maglev is not running.", maglev="stopped"),
        _treacherous("bad_light", "Bad light", text="-1 to hit in battles.", mark="bad_light"),
        _treacherous(
            "toxic_fog", "Toxic fog", text="-1 Initiative and Leadership in battles.", mark="toxic_fog"
        ),
        _treacherous("slime", "Slime", text="-1 Movement in battles.", mark="slime"),
        _treacherous("quake", "Hive quake", text="Each fighter starts a battle pinned on a 1-3.", pins=True),
        _treacherous("vermin", "Vermin", text="Territory brings in a quarter less.", income_percent=-25),
        Card("boom", "Boom", text="Territory brings in a quarter more.", income_percent=25),
        Card("caravan", "Guild caravan", text="Two more rare offers.", offers=2),
    )
}


class Condition(Record, tag="Condition"):
    """A treacherous condition in force. With no gang, it holds for everyone."""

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
    """Lay a condition on a gang or on everyone, or lift it. With no key, roll for one."""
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


def upon(game: Game, gang: int) -> list[Card]:
    """Return the conditions and events that a gang is under, each with its effect as its text."""
    keys = dict.fromkeys(each.key for whom in (None, gang) for each in game.under(Condition, whom))
    hardy = game.catalogue.houses[game.get(Gang, gang).house].hardy
    kinds = [KINDS[key] for key in keys]
    for played, card in in_play(game):
        if played.gang in (None, gang) and (text := wording.conditions(card, game.catalogue)):
            kinds.append(replace(card, text=text))
    return [kind for kind in kinds if not (hardy and kind.treacherous)]


def expose(game: Game, fighters: Iterable[Fighter]) -> None:
    """Mark fighters who are about to go into battle."""
    shaken: dict[int, bool] = {}
    for fighter in fighters:
        in_force = upon(game, fighter.gang)
        marks = [condition.mark for condition in in_force if condition.mark]
        if any(condition.pins for condition in in_force):
            shaken[fighter.id] = not game.dice.at_least(4, "Footing")
            marks += ["pinned"] if shaken[fighter.id] else []
        body = replace(fighter.body, marks=tuple(dict.fromkeys((*fighter.body.marks, *marks))))
        game.put(replace(fighter, body=body))
    if shaken:
        game.emit(Shaken(tuple(id for id, pinned in shaken.items() if pinned)))
