"""Which fighter, gang or catalogue entry a request means, and whether its caller may act for it."""

from collections.abc import Iterable, Sequence
from typing import Protocol, TypeVar

from bot.requests import Ref
from bot.store.visit import Visit
from bot.table.choices.actions import ActedFor
from bot.ui.matching import match
from bot.ui.text import listing
from bot.underhive.words import OTHER_WORDS
from rules.errors import Refusal
from rules.names import fold
from rules.underhive.records import Fighter, Gang


class Keyed(Protocol):
    @property
    def key(self) -> str: ...

    @property
    def name(self) -> str: ...


K = TypeVar("K", bound=Keyed)
T = TypeVar("T", Fighter, Gang)


def entry(typed: str, entries: Iterable[K], what: str) -> K:
    """Find something in the catalogue, by a select's key or by name."""
    entries, key = list(entries), fold(typed).replace("-", "_").replace(" ", "_")
    if key in OTHER_WORDS and all(key not in (each.key, fold(each.name)) for each in entries):
        key = OTHER_WORDS[key]
    return next((each for each in entries if each.key == key), None) or match(typed, entries, what)


def living(visit: Visit) -> list[Fighter]:
    return [each for each in visit.all(Fighter) if each.on_roster]


def fighter(visit: Visit, ref: Ref, among: Iterable[Fighter] = ()) -> Fighter:
    """A whole name is taken from anywhere. Part of one is looked for first `among` the likely."""
    if isinstance(ref, int):
        return visit.get(Fighter, ref)
    wanted = fold(ref)
    for candidates in (among := list(among), reversed(list(visit.all(Fighter)))):
        if exact := [each for each in candidates if fold(each.name) == wanted]:
            return max(exact, key=lambda each: each.on_roster)
    likely = [each for each in among if f" {wanted}" in f" {fold(each.name)}"]
    return match(ref, likely or living(visit), "fighter")


def gang(visit: Visit, ref: Ref) -> Gang:
    return visit.get(Gang, ref) if isinstance(ref, int) else match(ref, visit.all(Gang), "gang")


def fighter_or_gang(visit: Visit, typed: str) -> Fighter | Gang:
    gone = [each for each in visit.all(Fighter) if not each.on_roster and fold(each.name) == fold(typed)]
    candidates: list[Fighter | Gang] = [*living(visit), *visit.all(Gang), *reversed(gone)]
    return match(typed, candidates, "fighter or gang")


def is_insider(visit: Visit, gang: int) -> bool:
    """Say whether the caller may know a gang's secrets."""
    return visit.sees((gang,)) or (visit.is_gm and visit.get(Gang, gang).boss is None)


def plays(visit: Visit, fighter: Fighter) -> bool:
    """A fighter with no player is the GM's."""
    member = visit.member
    return member is not None and (member.gm if fighter.player is None else fighter.player == member.id)


def _gangs_with_npcs(fighters: Iterable[Fighter]) -> set[int]:
    return {each.gang for each in fighters if each.player is None}


def my_fighters(visit: Visit) -> list[Fighter]:
    member = visit.member
    if member is None:
        return []
    gangs = (
        sorted(visit.derived(Fighter, _gangs_with_npcs).union(member.teams)) if member.gm else member.teams
    )
    return [
        each for id in gangs for each in visit.under(Fighter, id) if each.on_roster and plays(visit, each)
    ]


def my_gangs(visit: Visit) -> list[Gang]:
    return [visit.get(Gang, id) for id in visit.member.teams] if visit.member else []


def the_only(candidates: Sequence[T], what: str, otherwise: str) -> T:
    if not candidates:
        raise Refusal(otherwise)
    if len(candidates) > 1:
        names = [each.name for each in candidates[:6]] + ["another"] * (len(candidates) > 6)
        raise Refusal(f"Which {what}: {listing(names, 'or')}? Say so with the {what} option.")
    return candidates[0]


def usual_fighter(visit: Visit) -> Fighter:
    mine = my_fighters(visit)
    characters = [each for each in mine if each.character]
    return the_only(
        characters or mine, "fighter", "You have no fighter here. Make one with /character create."
    )


def own_fighter(visit: Visit, ref: Ref | None, *, public: bool = False) -> Fighter:
    """A GM may stand in for a player, but one who plays only in what is `public`."""
    found = usual_fighter(visit) if ref is None else fighter(visit, ref, my_fighters(visit))
    if not plays(visit, found):
        _stand_in(visit, found.gang, found.player, public, f"{found.name} is not your fighter.")
    return found


def own_gang(visit: Visit, ref: Ref | None) -> Gang:
    """Give a gang whose secrets the caller may know."""
    if ref is None:
        return the_only(my_gangs(visit), "gang", "You are in no gang here. Name one, or use /gang create.")
    found = gang(visit, ref)
    if not is_insider(visit, found.id):
        raise Refusal(f"You are not in {found.name}. Its boss can ask you in with /gang invite.")
    return found


def led_gang(visit: Visit, ref: Ref | None, *, public: bool = False) -> Gang:
    """Give a gang that the caller is the boss of, or may run as GM."""
    found = own_gang(visit, None) if ref is None else gang(visit, ref)
    if found.boss != visit.me.id:
        _stand_in(visit, found.id, found.boss, public, f"Only the boss of {found.name} can do that.")
    return found


def _stand_in(visit: Visit, gang: int, player: int | None, public: bool, refusal: str) -> None:
    if not visit.is_gm or not (public or is_insider(visit, gang)):
        raise Refusal(refusal)
    said = any(isinstance(told.event, ActedFor) for told in visit.told)
    if player is not None and (public or visit.me.teams) and not said:
        visit.tell(ActedFor(player))
