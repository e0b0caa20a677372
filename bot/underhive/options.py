"""The names that the underhive's commands complete."""

from collections.abc import Iterable
from typing import Any

from discord.app_commands import Transform

from bot.store.visit import Visit
from bot.ui.matching import Named
from bot.ui.options import Completed, describer
from bot.underhive import lookup
from rules.underhive import trading
from rules.underhive.catalogue import Role
from rules.underhive.records import Fighter, Gang, roster

describe = describer(
    fighter="Which of your fighters, if it isn't plain",
    gang="Which gang, if you are in several",
    player="Who",
    reason="Why, for the record",
)


def names(named: Iterable[Named]) -> list[str]:
    return list(dict.fromkeys(each.name for each in named))


def _living(fighters: Iterable[Fighter]) -> list[str]:
    return names(each for each in fighters if each.on_roster)


def living_names(visit: Visit) -> list[str]:
    return visit.derived(Fighter, _living)


def _held(fighters: Iterable[Fighter]) -> list[str]:
    return names(each for each in fighters if each.captor)


def _mine(visit: Visit, given: Any) -> list[str]:
    return _anyone(visit, given) if visit.is_gm else names(lookup.my_fighters(visit))


def _anyone(visit: Visit, given: Any) -> list[str]:
    return list(dict.fromkeys([*names(lookup.my_fighters(visit)), *living_names(visit)]))


def _gangs(visit: Visit, given: Any) -> list[str]:
    return names([*lookup.my_gangs(visit), *visit.all(Gang)])


def _holders(visit: Visit, given: Any) -> list[str]:
    if visit.is_gm:
        return list(dict.fromkeys([*names(visit.all(Gang)), *living_names(visit)]))
    gangs = lookup.my_gangs(visit)
    return names([*gangs, *(each for gang in gangs for each in roster(visit, gang.id))])


def _belongings(visit: Visit, holder: trading.Holder) -> list[str]:
    if not lookup.is_insider(visit, trading.gang_of(holder)):
        return []
    return names(visit.catalogue.items[key] for key in trading.belongings(holder))


def _kit(visit: Visit, given: Any) -> list[str]:
    return _belongings(visit, lookup.own_fighter(visit, given.fighter))


def _stash(visit: Visit, given: Any) -> list[str]:
    return _belongings(visit, lookup.own_gang(visit, given.gang))


def _gifts(visit: Visit, given: Any) -> list[str]:
    """With no giver named, an item comes from the stash of whoever is to get it."""
    if "from" in given:
        return _belongings(visit, lookup.fighter_or_gang(visit, given["from"]))
    gang = trading.gang_of(lookup.fighter_or_gang(visit, given.to)) if given.to else None
    return _belongings(visit, lookup.own_gang(visit, gang))


def _wares(visit: Visit, given: Any) -> list[str]:
    return names(ware.item for ware in trading.wares(visit, lookup.own_fighter(visit, given.fighter)))


def _captives(visit: Visit, given: Any) -> list[str]:
    return visit.derived(Fighter, _held)


def _role_names(roles: Iterable[Role]) -> list[str]:
    """A Psyker is also offered under the tabletop game's word for her."""
    roles = list(roles)
    found = names(roles)
    return [*found, "Wyrd"] if "Wyrd" not in found and any(it.key == "psyker" for it in roles) else found


def _classes(visit: Visit, given: Any) -> list[str]:
    return _role_names(role for role in visit.catalogue.roles.values() if role.playable)


def _hirelings(visit: Visit, given: Any) -> list[str]:
    return _role_names(role for role in visit.catalogue.roles.values() if role.hired_xp)


def _roles(visit: Visit, given: Any) -> list[str]:
    return _role_names(sorted(visit.catalogue.roles.values(), key=lambda role: role.playable))


def _houses(visit: Visit, given: Any) -> list[str]:
    return names(visit.catalogue.houses.values())


MyFighter = Transform[str, Completed(_mine)]
AnyFighter = Transform[str, Completed(_anyone)]
AnyFighters = Transform[str, Completed(_anyone, several=True)]
MyFighters = Transform[str, Completed(_mine, several=True)]
GangName = Transform[str, Completed(_gangs)]
GangNames = Transform[str, Completed(_gangs, several=True)]
Holder = Transform[str, Completed(_holders)]
KitItem = Transform[str, Completed(_kit)]
StashItem = Transform[str, Completed(_stash)]
Gift = Transform[str, Completed(_gifts)]
WareName = Transform[str, Completed(_wares)]
Captive = Transform[str, Completed(_captives)]
ClassName = Transform[str, Completed(_classes)]
Hireling = Transform[str, Completed(_hirelings)]
RoleName = Transform[str, Completed(_roles)]
HouseName = Transform[str, Completed(_houses)]
