"""What an imported gang or fighter may hold. Most of it is keys of the campaign's catalogue."""

from collections.abc import Iterable, Mapping
from typing import get_args
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from bot.features.exports.import_validation import exist, is_name, validates
from bot.store.context import CampaignContext
from rules.underhive.advancement import SKILL
from rules.underhive.battle.field.layout import TILES, Field
from rules.underhive.battle.field.liquids import LIQUIDS, River
from rules.underhive.battle.field.squares import COMPASS, Square
from rules.underhive.battle.rounds.clock import QuietHours
from rules.underhive.battle.scenarios import SCENARIOS
from rules.underhive.battle.state.records import Battle, Battlefield, Combatant
from rules.underhive.effects import Stat
from rules.underhive.records import LONGEST_NOTES, Body, Fighter, Gang, Injury, Offer, Territory
from rules.underhive.sector.hexes import GangMapState, Hex, Sector, find_hex
from rules.underhive.sector.records import Confrontation


def _known(section: Mapping[str, object], *keys: str) -> bool:
    return all(key in section for key in keys)


def _spots(hexes: Iterable[Hex]) -> set[str]:
    return {each.spot for each in hexes}


def _on_map(ctx: CampaignContext, *spots: str) -> bool:
    return ctx.derived(Hex, _spots).issuperset(spots)


def _in_box(field: Field, at: Square) -> bool:
    return at[1] < field.depth and at[0] < field.width


def _on_field(ctx: CampaignContext, battle: Battle, *squares: Square | None) -> bool:
    """A freeform battle has no squares."""
    battlefield = ctx.find(Battlefield, battle.battlefield)
    return all(battlefield is not None and _in_box(battlefield.field, at) for at in squares if at)


@validates(Gang)
def _gang(gang: Gang, ctx: CampaignContext) -> dict[str, bool]:
    return {
        "name": is_name(gang.name),
        "notes": len(gang.notes) <= LONGEST_NOTES,
        "house": _known(ctx.catalogue.houses, gang.house),
        "stash": _known(ctx.catalogue.items, *gang.stash),
    }


@validates(Fighter)
def _fighter(fighter: Fighter, ctx: CampaignContext) -> dict[str, bool]:
    return {
        "name": is_name(fighter.name),
        "notes": len(fighter.notes) <= LONGEST_NOTES,
        "role": _known(ctx.catalogue.roles, fighter.origin, fighter.role),
        "kit": _known(ctx.catalogue.items, *fighter.kit, *fighter.bought),
        "skills": _known(ctx.catalogue.skills, *fighter.skills),
        "advances": {*get_args(Stat), SKILL}.issuperset(fighter.advances),
        "rulings": set(get_args(Stat)).issuperset(fighter.rulings),
        "battle": exist(ctx, Battle, fighter.battle),
        "hex": not fighter.at or _on_map(ctx, fighter.at),
    }


@validates(Injury)
def _injury(injury: Injury, ctx: CampaignContext) -> dict[str, bool]:
    return {"injuries": _known(ctx.catalogue.injuries, injury.kind)}


@validates(Body)
def _body(body: Body, ctx: CampaignContext) -> dict[str, bool]:
    return {"marks": _known(ctx.catalogue.marks, *body.marks)}


@validates(Territory)
def _territory(territory: Territory, ctx: CampaignContext) -> dict[str, bool]:
    return {"kind": _known(ctx.catalogue.lands, territory.kind)}


@validates(Offer)
def _offer(offer: Offer, ctx: CampaignContext) -> dict[str, bool]:
    return {"item": _known(ctx.catalogue.items, offer.item)}


@validates(Sector)
def _sector(sector: Sector, ctx: CampaignContext) -> dict[str, bool]:
    return {
        "size": sector.columns * sector.rows == len(ctx.all(Hex)),
        "lines": all(_on_map(ctx, *line.spots) for line in sector.lines),
    }


@validates(Hex)
def _hex(hex: Hex, ctx: CampaignContext) -> dict[str, bool]:
    return {
        "spot": find_hex(ctx, hex.spot) == hex,
        "land": not hex.land or _known(ctx.catalogue.lands, hex.land),
        "river": not hex.river or _known(LIQUIDS, hex.river),
    }


@validates(Confrontation)
def _confrontation(confrontation: Confrontation, ctx: CampaignContext) -> dict[str, bool]:
    return {"spot": confrontation.over or _on_map(ctx, confrontation.spot)}


@validates(GangMapState)
def _foothold(foothold: GangMapState, ctx: CampaignContext) -> dict[str, bool]:
    return {"base": not foothold.on_map or _on_map(ctx, foothold.base)}


@validates(Battle)
def _battle(battle: Battle, ctx: CampaignContext) -> dict[str, bool]:
    return {
        "scenario": _known(SCENARIOS, battle.scenario),
        "sides": len(battle.sides) > 1,
        "ratings": set(battle.sides).issuperset(battle.ratings),
        "objectives": _on_field(ctx, battle, *(each.at for each in battle.objectives)),
        "clouds": _on_field(ctx, battle, *(each.at for each in battle.clouds))
        and (battle.over or _known(ctx.catalogue.items, *(each.item for each in battle.clouds))),
        "battlefield": battle.over or exist(ctx, Battlefield, battle.battlefield),
        "order": battle.over or exist(ctx, Combatant, *battle.order, *battle.up),
    }


@validates(Combatant)
def _combatant(combatant: Combatant, ctx: CampaignContext) -> dict[str, bool]:
    battle = ctx.find(Battle, combatant.battle)
    if battle is None or combatant.side not in battle.sides:
        return {"side": False}
    placed = combatant.at is not None or battle.battlefield is None or not combatant.present
    return {
        "at": placed and _on_field(ctx, battle, combatant.at),
        "foes": exist(ctx, Combatant, *combatant.foes),
        "facing": combatant.watch is None or combatant.watch.facing in ("", *COMPASS),
    }


@validates(Battlefield)
def _battlefield(battlefield: Battlefield, ctx: CampaignContext) -> dict[str, bool]:
    squares = (each.at for each in battlefield.last_seen if each.at)
    return {"last_seen": all(_in_box(battlefield.field, at) for at in squares)}


@validates(River)
def _river(river: River, ctx: CampaignContext) -> dict[str, bool]:
    return {"river": _known(LIQUIDS, river.liquid)}


@validates(Field)
def _field(field: Field, ctx: CampaignContext) -> dict[str, bool]:
    is_box = len({len(row) for row in field.rows}) == 1 and all(field.rows)
    return {
        "field": is_box and field.width <= 52 and field.depth <= 99 and _known(TILES, *"".join(field.rows))
    }


@validates(QuietHours)
def _quiet_hours(hours: QuietHours, ctx: CampaignContext) -> dict[str, bool]:
    try:
        ZoneInfo(hours.zone)
    except (OSError, ValueError, ZoneInfoNotFoundError):
        return {"zone": False}
    return {}
