"""What a change to the house rules may not take away."""

from collections.abc import Iterator

from rules.choices import Choice
from rules.play import Event
from rules.references import EntryRef, walk
from rules.state import Record
from rules.underhive.advancement import PickCategory
from rules.underhive.catalogue import Catalogue, Game
from rules.underhive.houserules import shapes
from rules.underhive.houserules.records import HouseRules, Pending
from rules.underhive.injuries import Shift
from rules.underhive.profiles import profile, weapons
from rules.underhive.records import Fighter, Gang, roster
from rules.underhive.territory import PickLand

MOST_LISTED = 10
# The questions whose answers are keys of a section.
ANSWERS: dict[type, str] = {PickCategory: "categories", PickLand: "lands", Shift: "injuries"}


def removals_in_use(game: Game, new: Catalogue) -> list[str]:
    """Return a fault for each removal that a fighter, a gang, the map or an open choice relies on."""
    held = [
        f"{path} is in play, so it can't be removed. Take it away with /gm edit first."
        for path in _in_play(game, shapes.removed(game.catalogue, new))
    ]
    fighters = (each for gang in game.all(Gang) for each in roster(game, gang.id))
    found = held or dict.fromkeys(why for each in fighters for why in _losses(each, game.catalogue, new))
    return list(found)[:MOST_LISTED]


def _in_play(game: Game, paths: list[str]) -> list[str]:
    if not paths:
        return []
    records = (each for each in game.everything() if not isinstance(each, HouseRules | Pending))
    used = {path for record in records for path in _uses(record)}
    return [path for path in paths if path in used]


def _uses(record: Record) -> Iterator[str]:
    """Yield each entry that a record depends on, as "section.key". A gun is named as "key:mode"."""
    for part in walk(record, skip=(Event,)):
        if isinstance(part.mark, EntryRef):
            yield f"{part.mark.section}.{part.value.partition(':')[0]}"
    if isinstance(record, Choice) and (section := ANSWERS.get(type(record.question))):
        yield from (f"{section}.{option.key}" for option in record.options)


def _losses(fighter: Fighter, old: Catalogue, new: Catalogue) -> Iterator[str]:
    for key in set(profile(fighter, old).skills) - set(profile(fighter, new).skills):
        yield f"roles.{fighter.origin}.mastery: A fighter would lose {old.skills[key].name}."
    if fighter.battle is None:
        return
    # Plans and open choices name a mode by its place in the list. Gear is a secret, and stops nothing.
    for was, now in ((old.items[key], new.items[key]) for key in weapons(fighter, old)):
        if was.kind != now.kind or len(now.modes) < len(was.modes):
            yield f"items.{was.key} is in a battle, so it can't change kind or lose a mode until that ends."
    for key in fighter.skills:
        if old.skills[key].power and not new.skills[key].power:
            yield f"skills.{key} is in a battle, so it can't stop being a power until that ends."
