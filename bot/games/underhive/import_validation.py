"""Checks of an imported map or battle that rest on more than one field."""

from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from bot.features.exports.import_validation import addresses, exist, validates
from bot.games.underhive.battles.drafts import backdrops
from bot.games.underhive.context import Context
from rules import names
from rules.underhive.battle.field import layout
from rules.underhive.battle.field.layout import TILES, Field
from rules.underhive.battle.field.liquids import LIQUIDS, River
from rules.underhive.battle.field.locations import LOCATIONS
from rules.underhive.battle.field.squares import COMPASS, Square
from rules.underhive.battle.rounds.clock import QuietHours
from rules.underhive.battle.scenarios import SCENARIOS
from rules.underhive.battle.setup import saved_fields
from rules.underhive.battle.setup.saved_fields import Backdrop, SavedField
from rules.underhive.battle.state.records import Battle, Battlefield, Combatant
from rules.underhive.sector.hexes import GangMapState, Hex, Sector, find_hex
from rules.underhive.sector.records import Confrontation


def _in_box(field: Field, at: Square) -> bool:
    return at[1] < field.depth and at[0] < field.width


def _on_field(ctx: Context, battle: Battle, *squares: Square | None) -> bool:
    """Return whether the squares are all on the battle's map. A freeform battle has none."""
    battlefield = ctx.find(Battlefield, battle.battlefield)
    return all(battlefield is not None and _in_box(battlefield.field, at) for at in squares if at)


@validates(Sector)
def _sector(sector: Sector, ctx: Context) -> dict[str, bool]:
    return {"size": sector.columns * sector.rows == len(ctx.all(Hex))}


@validates(Hex)
def _hex(hex: Hex, ctx: Context) -> dict[str, bool]:
    return {"spot": find_hex(ctx, hex.spot) == hex, "river": not hex.river or hex.river in LIQUIDS}


@validates(Confrontation)
def _confrontation(confrontation: Confrontation, ctx: Context) -> dict[str, bool]:
    return {"spot": confrontation.over or confrontation.spot in ctx.derived(Hex, addresses)}


@validates(GangMapState)
def _map_state(state: GangMapState, ctx: Context) -> dict[str, bool]:
    return {"base": not state.on_map or state.base in ctx.derived(Hex, addresses)}


@validates(Battle)
def _battle(battle: Battle, ctx: Context) -> dict[str, bool]:
    return {
        "scenario": battle.scenario in SCENARIOS,
        "sides": len(battle.sides) > 1,
        "ratings": set(battle.sides).issuperset(battle.ratings),
        "objectives": _on_field(ctx, battle, *(each.at for each in battle.objectives)),
        "clouds": _on_field(ctx, battle, *(each.at for each in battle.clouds))
        and (battle.over or all(each.item in ctx.catalogue.items for each in battle.clouds)),
        "battlefield": battle.over or exist(ctx, Battlefield, battle.battlefield),
        "order": battle.over or exist(ctx, Combatant, *battle.order, *battle.up),
    }


@validates(Combatant)
def _combatant(combatant: Combatant, ctx: Context) -> dict[str, bool]:
    battle = ctx.find(Battle, combatant.battle)
    if battle is None or combatant.side not in battle.sides:
        return {"side": False}
    placed = combatant.at is not None or battle.battlefield is None or not combatant.present
    return {
        "at": placed and _on_field(ctx, battle, combatant.at),
        "facing": combatant.watch is None or combatant.watch.facing in ("", *COMPASS),
    }


@validates(Battlefield)
def _battlefield(battlefield: Battlefield, ctx: Context) -> dict[str, bool]:
    squares = (each.at for each in battlefield.last_seen if each.at)
    return {"last_seen": all(_in_box(battlefield.field, at) for at in squares)}


@validates(River)
def _river(river: River, ctx: Context) -> dict[str, bool]:
    return {"river": river.liquid in LIQUIDS}


@validates(Field)
def _field(field: Field, ctx: Context) -> dict[str, bool]:
    is_box = len({len(row) for row in field.rows}) == 1 and all(field.rows)
    fits = is_box and field.width <= layout.MOST_COLUMNS and field.depth <= layout.MOST_ROWS
    if not fits or any(sign not in TILES for sign in "".join(field.rows)):
        return {"field": False}
    area = field.width * field.depth
    return {
        "edges": len(field.edges) in (0, 2 * area)
        and set(field.edges) <= {".", *layout.BARRIERS}
        and all(_in_box(field, far) for _, far in field.barriers),
        "starts": len(field.starts) in (0, area) and set(field.starts) <= {".", *layout.STARTS},
        "labels": len(field.labels) <= layout.MOST_LABELS
        and all(
            _in_box(field, it.at) and it.text == names.tidy(it.text)[: layout.LONGEST_LABEL]
            for it in field.labels
        ),
        "place": field.place in ("", *LOCATIONS),
    }


@validates(SavedField)
def _saved_field(saved: SavedField, ctx: Context) -> dict[str, bool]:
    alike = sum(each.drafter == saved.drafter for each in ctx.all(SavedField))
    most = saved_fields.MOST_SAVED if saved.drafter is None else saved_fields.MOST_DRAFTS
    return {"number": alike <= most, "spots": len(saved.spots) <= saved_fields.MOST_HEXES}


@validates(Backdrop)
def _backdrop(backdrop: Backdrop, ctx: Context) -> dict[str, bool]:
    saved = ctx.find(SavedField, backdrop.subject)
    is_its_own = saved is not None and saved_fields.backdrop_of(ctx, saved) == backdrop
    return {"image": is_its_own and backdrops.is_kept(backdrop.image)}


@validates(QuietHours)
def _quiet_hours(hours: QuietHours, ctx: Context) -> dict[str, bool]:
    try:
        ZoneInfo(hours.zone)
    except (OSError, ValueError, ZoneInfoNotFoundError):
        return {"zone": False}
    return {}
