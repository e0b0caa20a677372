"""What an imported gang or fighter may hold. Most of it is keys of the campaign's catalogue."""

from collections.abc import Iterable, Mapping
from typing import get_args
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from bot.store.visit import Visit
from bot.table.exports.vetting import exist, is_name, vets
from rules.underhive.advancement import SKILL
from rules.underhive.battle.field.layout import TILES, Field
from rules.underhive.battle.field.squares import COMPASS, Square
from rules.underhive.battle.pace.clock import QuietHours
from rules.underhive.battle.records import Battle, Battlefield, Combatant
from rules.underhive.battle.rivers.liquids import LIQUIDS, River
from rules.underhive.battle.scenarios import SCENARIOS
from rules.underhive.effects import Stat
from rules.underhive.records import LONGEST_NOTES, Body, Fighter, Gang, Injury, Offer, Territory
from rules.underhive.sector.hexes import Foothold, Hex, Sector, find_hex
from rules.underhive.sector.records import Confrontation


def _known(section: Mapping[str, object], *keys: str) -> bool:
    return all(key in section for key in keys)


def _spots(hexes: Iterable[Hex]) -> set[str]:
    return {each.spot for each in hexes}


def _on_map(visit: Visit, *spots: str) -> bool:
    return visit.derived(Hex, _spots).issuperset(spots)


def _in_box(field: Field, at: Square) -> bool:
    return at[1] < field.depth and at[0] < field.width


def _on_field(visit: Visit, battle: Battle, *squares: Square | None) -> bool:
    """A freeform battle has no squares."""
    battlefield = visit.find(Battlefield, battle.battlefield)
    return all(battlefield is not None and _in_box(battlefield.field, at) for at in squares if at)


@vets(Gang)
def _gang(gang: Gang, visit: Visit) -> dict[str, bool]:
    return {
        "name": is_name(gang.name),
        "notes": len(gang.notes) <= LONGEST_NOTES,
        "house": _known(visit.catalogue.houses, gang.house),
        "stash": _known(visit.catalogue.items, *gang.stash),
    }


@vets(Fighter)
def _fighter(fighter: Fighter, visit: Visit) -> dict[str, bool]:
    return {
        "name": is_name(fighter.name),
        "notes": len(fighter.notes) <= LONGEST_NOTES,
        "role": _known(visit.catalogue.roles, fighter.origin, fighter.role),
        "kit": _known(visit.catalogue.items, *fighter.kit, *fighter.bought),
        "skills": _known(visit.catalogue.skills, *fighter.skills),
        "advances": {*get_args(Stat), SKILL}.issuperset(fighter.advances),
        "rulings": set(get_args(Stat)).issuperset(fighter.rulings),
        "battle": exist(visit, Battle, fighter.battle),
        "hex": not fighter.at or _on_map(visit, fighter.at),
    }


@vets(Injury)
def _injury(injury: Injury, visit: Visit) -> dict[str, bool]:
    return {"injuries": _known(visit.catalogue.injuries, injury.kind)}


@vets(Body)
def _body(body: Body, visit: Visit) -> dict[str, bool]:
    return {"marks": _known(visit.catalogue.marks, *body.marks)}


@vets(Territory)
def _territory(territory: Territory, visit: Visit) -> dict[str, bool]:
    return {"kind": _known(visit.catalogue.lands, territory.kind)}


@vets(Offer)
def _offer(offer: Offer, visit: Visit) -> dict[str, bool]:
    return {"item": _known(visit.catalogue.items, offer.item)}


@vets(Sector)
def _sector(sector: Sector, visit: Visit) -> dict[str, bool]:
    return {
        "size": sector.columns * sector.rows == len(visit.all(Hex)),
        "lines": all(_on_map(visit, *line.spots) for line in sector.lines),
    }


@vets(Hex)
def _hex(hex: Hex, visit: Visit) -> dict[str, bool]:
    return {
        "spot": find_hex(visit, hex.spot) == hex,
        "land": not hex.land or _known(visit.catalogue.lands, hex.land),
        "river": not hex.river or _known(LIQUIDS, hex.river),
    }


@vets(Confrontation)
def _confrontation(confrontation: Confrontation, visit: Visit) -> dict[str, bool]:
    return {"spot": confrontation.over or _on_map(visit, confrontation.spot)}


@vets(Foothold)
def _foothold(foothold: Foothold, visit: Visit) -> dict[str, bool]:
    return {"base": not foothold.on_map or _on_map(visit, foothold.base)}


@vets(Battle)
def _battle(battle: Battle, visit: Visit) -> dict[str, bool]:
    return {
        "scenario": _known(SCENARIOS, battle.scenario),
        "sides": len(battle.sides) > 1,
        "ratings": set(battle.sides).issuperset(battle.ratings),
        "objectives": _on_field(visit, battle, *(each.at for each in battle.objectives)),
        "clouds": _on_field(visit, battle, *(each.at for each in battle.clouds))
        and (battle.over or _known(visit.catalogue.items, *(each.item for each in battle.clouds))),
        "battlefield": battle.over or exist(visit, Battlefield, battle.battlefield),
        "order": battle.over or exist(visit, Combatant, *battle.order, *battle.up),
    }


@vets(Combatant)
def _combatant(combatant: Combatant, visit: Visit) -> dict[str, bool]:
    battle = visit.find(Battle, combatant.battle)
    if battle is None or combatant.side not in battle.sides:
        return {"side": False}
    placed = combatant.at is not None or battle.battlefield is None or not combatant.present
    return {
        "at": placed and _on_field(visit, battle, combatant.at),
        "foes": exist(visit, Combatant, *combatant.foes),
        "facing": combatant.watch is None or combatant.watch.facing in ("", *COMPASS),
    }


@vets(Battlefield)
def _battlefield(battlefield: Battlefield, visit: Visit) -> dict[str, bool]:
    squares = (each.at for each in battlefield.last_seen if each.at)
    return {"last_seen": all(_in_box(battlefield.field, at) for at in squares)}


@vets(River)
def _river(river: River, visit: Visit) -> dict[str, bool]:
    return {"river": _known(LIQUIDS, river.liquid)}


@vets(Field)
def _field(field: Field, visit: Visit) -> dict[str, bool]:
    is_box = len({len(row) for row in field.rows}) == 1 and all(field.rows)
    return {
        "field": is_box and field.width <= 52 and field.depth <= 99 and _known(TILES, *"".join(field.rows))
    }


@vets(QuietHours)
def _quiet_hours(hours: QuietHours, visit: Visit) -> dict[str, bool]:
    try:
        ZoneInfo(hours.zone)
    except (OSError, ValueError, ZoneInfoNotFoundError):
        return {"zone": False}
    return {}
