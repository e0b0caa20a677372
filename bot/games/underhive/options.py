"""The names that the underhive's commands complete."""

from collections.abc import Iterable
from typing import Any

from discord.app_commands import Range, Transform

from bot.games.underhive import knowledge, lookup
from bot.games.underhive.context import Context
from bot.ui.matching import Named
from bot.ui.options import Autocomplete, describer
from rules.underhive import trading
from rules.underhive.battle.field.liquids import LIQUIDS
from rules.underhive.battle.scenarios import SCENARIOS
from rules.underhive.catalogue import Role
from rules.underhive.records import Fighter, gangs_in_play, roster

describe = describer(
    fighter="Which of your fighters, if it isn't plain",
    gang="Which gang, if you are in several",
    player="A member of this server",
    reason="Why, for the record",
)


SCENARIO_NAMES = {key: each.name for key, each in SCENARIOS.items()}
LIQUID_NAMES = {key: each.name.capitalize() for key, each in LIQUIDS.items()}


def names(named: Iterable[Named]) -> list[str]:
    return list(dict.fromkeys(each.name for each in named))


def _living(fighters: Iterable[Fighter]) -> list[str]:
    return names(each for each in fighters if each.on_roster)


def living_names(ctx: Context) -> list[str]:
    return ctx.derived(Fighter, _living)


def _captives(fighters: Iterable[Fighter]) -> list[str]:
    return names(each for each in fighters if each.captor)


def _mine(ctx: Context, given: Any) -> list[str]:
    return _anyone(ctx, given) if ctx.is_gm else names(lookup.my_fighters(ctx))


def _anyone(ctx: Context, given: Any) -> list[str]:
    return list(dict.fromkeys([*names(lookup.my_fighters(ctx)), *living_names(ctx)]))


def _gangs(ctx: Context, given: Any) -> list[str]:
    return names([*lookup.my_gangs(ctx), *gangs_in_play(ctx)])


def _holders(ctx: Context, given: Any) -> list[str]:
    if ctx.is_gm:
        return list(dict.fromkeys([*names(gangs_in_play(ctx)), *living_names(ctx)]))
    gangs = lookup.my_gangs(ctx)
    return names([*gangs, *(each for gang in gangs for each in roster(ctx, gang.id))])


def _belongings(ctx: Context, holder: trading.Holder) -> list[str]:
    allowed = lookup.is_insider(ctx, trading.gang_of(holder))
    return names(lookup.known_belongings(ctx, holder)) if allowed else []


def _kit(ctx: Context, given: Any) -> list[str]:
    return _belongings(ctx, lookup.own_fighter(ctx, given.fighter))


def _stash(ctx: Context, given: Any) -> list[str]:
    return _belongings(ctx, lookup.own_gang(ctx, given.gang))


def _gifts(ctx: Context, given: Any) -> list[str]:
    """Suggest the giver's items or, with no giver, those in the taker's stash."""
    if "from" in given:
        return _belongings(ctx, lookup.fighter_or_gang(ctx, given["from"]))
    gang = trading.gang_of(lookup.fighter_or_gang(ctx, given.to)) if given.to else None
    return _belongings(ctx, lookup.own_gang(ctx, gang))


def _wares(ctx: Context, given: Any) -> list[str]:
    buyer = knowledge.as_known(ctx, lookup.own_fighter(ctx, given.fighter))
    return names(ware.item for ware in trading.wares(ctx, buyer))


def _role_names(roles: Iterable[Role]) -> list[str]:
    """Return the roles' names, and "Wyrd", the tabletop game's word for a Psyker."""
    roles = list(roles)
    found = names(roles)
    return [*found, "Wyrd"] if "Wyrd" not in found and any(it.key == "psyker" for it in roles) else found


def _classes(ctx: Context, given: Any) -> list[str]:
    return _role_names(role for role in ctx.catalogue.roles.values() if role.playable)


def _hirelings(ctx: Context, given: Any) -> list[str]:
    return _role_names(role for role in ctx.catalogue.roles.values() if role.hired_xp)


def _roles(ctx: Context, given: Any) -> list[str]:
    return _role_names(sorted(ctx.catalogue.roles.values(), key=lambda role: role.playable))


def from_catalogue(section: str) -> Autocomplete:
    return Autocomplete(lambda ctx, _: names(getattr(ctx.catalogue, section).values()))


MyFighter = Transform[str, Autocomplete(_mine)]
AnyFighter = Transform[str, Autocomplete(_anyone)]
AnyFighters = Transform[str, Autocomplete(_anyone, several=True)]
MyFighters = Transform[str, Autocomplete(_mine, several=True)]
GangName = Transform[str, Autocomplete(_gangs)]
GangNames = Transform[str, Autocomplete(_gangs, several=True)]
Holder = Transform[str, Autocomplete(_holders)]
KitItem = Transform[str, Autocomplete(_kit)]
StashItem = Transform[str, Autocomplete(_stash)]
Gift = Transform[str, Autocomplete(_gifts)]
WareName = Transform[str, Autocomplete(_wares)]
Captive = Transform[str, Autocomplete(lambda ctx, _: ctx.derived(Fighter, _captives))]
ClassName = Transform[str, Autocomplete(_classes)]
Hireling = Transform[str, Autocomplete(_hirelings)]
RoleName = Transform[str, Autocomplete(_roles)]
HouseName = Transform[str, from_catalogue("houses")]
Reason = Range[str, None, 500]
Credits = Range[int, 0, 10**6]
