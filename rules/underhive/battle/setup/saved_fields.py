"""A campaign's own fields. Each is a private draft until it is saved, and then any battle can use it."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

from rules import names
from rules.errors import Refusal
from rules.play import Event
from rules.references import Name, Owner, SafeText
from rules.state import Attached, Record, State
from rules.underhive.battle.field import generation, locations, playable
from rules.underhive.battle.field.layout import Field
from rules.underhive.battle.state.records import Battle, Battlefield
from rules.underhive.catalogue import Game
from rules.underhive.keys import Spot

MOST_SAVED = 12
# For each GM.
MOST_DRAFTS = 3
MOST_HEXES = 50

Change = Literal["drafts", "changes", "saves", "deletes"]


class SavedField(Record, tag="SavedField"):
    """A campaign's own field, or a `drafter`'s draft. Confrontations in the hexes `spots` use it."""

    name: Name
    field: Field
    drafter: Owner | None = None
    spots: tuple[Spot, ...] = ()


class Backdrop(Attached, tag="Backdrop"):
    """The picture of a saved field, as a WebP in base 64. It is kept once, however many battles use it."""

    sender: Owner
    image: SafeText


class OwnFieldChanged(Event, tag="OwnFieldChanged"):
    """A saved field was added, changed or removed. The event's words are its name."""

    how: Change


def built_in() -> dict[str, str]:
    """Return the name of each field that every campaign has, by its key."""
    generated = {key: f"Generated: {each.name}" for key, each in locations.LOCATIONS.items()}
    ready = {key: each.name for key, each in generation.ready_made().items()}
    return {"random": "A generated field"} | generated | ready


def saved(state: State) -> list[SavedField]:
    return [each for each in state.all(SavedField) if each.drafter is None]


def tied_to(state: State, spot: str) -> SavedField | None:
    return next((each for each in saved(state) if spot in each.spots), None)


def backdrop_of(state: State, field: SavedField) -> Backdrop | None:
    return state.first_under(Backdrop, field.id)


def require_room_for_draft(state: State, drafter: int) -> None:
    if sum(each.drafter == drafter for each in state.all(SavedField)) >= MOST_DRAFTS:
        raise Refusal(f"You can have up to {MOST_DRAFTS} drafts. Save or delete one with /field edit.")


def draft(game: Game, drafter: int, name: str, field: Field, image: str = "") -> SavedField:
    require_room_for_draft(game, drafter)
    playable.require_playable(field)
    own = (each.name for each in game.all(SavedField) if each.drafter == drafter)
    name = names.spare_name(names.new_name(name), [*own, *_names_taken(game)])
    made = game.put(SavedField(game.new_secret_id(), name, field, drafter))
    if image:
        game.put(Backdrop(game.new_secret_id(), made.id, made.id, drafter, image))
    _record(game, made, "drafts")
    return made


def change(game: Game, old: SavedField, field: Field) -> None:
    """Change a saved field. Battles already begun keep their own copy."""
    if (field := playable.with_starts(field)) == old.field:
        raise Refusal("That is how the field is already, so nothing changed.")
    playable.require_playable(field)
    _record(game, game.put(replace(old, field=field)), "changes")


def save(game: Game, old: SavedField, name: str, spots: Sequence[str]) -> None:
    if old.drafter is not None and len(saved(game)) >= MOST_SAVED:
        raise Refusal(f"A campaign can have up to {MOST_SAVED} saved fields. Delete one with /field edit.")
    if len(spots) > MOST_HEXES:
        raise Refusal(f"A field can be tied to up to {MOST_HEXES} hexes.")
    for spot in spots:
        if (other := tied_to(game, spot)) and other.id != old.id:
            raise Refusal(f"{spot} is tied to {other.name}. Take it off that field first.")
    name = names.new_name(name, _names_taken(game, but=old.id))
    _record(game, game.put(replace(old, name=name, drafter=None, spots=tuple(spots))), "saves")


def delete(game: Game, old: SavedField) -> None:
    """Delete a saved field and its picture. Finished battles keep their walls and cover, on plain ground."""
    if backdrop := backdrop_of(game, old):
        for battlefield in game.all(Battlefield):
            battle = game.find(Battle, battlefield.battle)
            if battlefield.backdrop == backdrop.id and battle and not battle.over:
                raise Refusal(f"{battle.name} is being fought on its picture. Delete it after that battle.")
        game.drop(backdrop)
    game.drop(old)
    _record(game, old, "deletes")


def _names_taken(state: State, but: int | None = None) -> list[str]:
    return [*built_in(), *built_in().values(), *(each.name for each in saved(state) if each.id != but)]


def _record(game: Game, field: SavedField, how: Change) -> None:
    with game.among(None if field.drafter is None else (field.drafter,)):
        game.emit(OwnFieldChanged(how), words=field.name)
