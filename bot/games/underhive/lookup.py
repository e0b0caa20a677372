"""Which fighter, gang or catalogue entry a request means, and whether its caller may act for it."""

from collections.abc import Iterable, Sequence
from operator import attrgetter
from typing import Protocol, TypeVar

from bot.core.requests import Ref
from bot.features.choices.actions import ActedFor
from bot.games.underhive import knowledge
from bot.games.underhive.context import Context
from bot.games.underhive.words import OTHER_WORDS
from bot.ui.matching import Ambiguous, match
from rules.errors import Refusal
from rules.names import fold
from rules.underhive import trading
from rules.underhive.catalogue import Item
from rules.underhive.records import Fighter, Gang, gangs_in_play, roster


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


def known_belongings(ctx: Context, holder: trading.Holder) -> list[Item]:
    holder = knowledge.as_known(ctx, holder) if isinstance(holder, Fighter) else holder
    return [ctx.catalogue.items[key] for key in dict.fromkeys(trading.belongings(holder))]


def belonging(ctx: Context, holder: trading.Holder, typed: str, what: str) -> Item:
    return entry(typed, known_belongings(ctx, holder), what)


def house(ctx: Context, typed: str | None) -> str | None:
    return entry(typed, ctx.catalogue.houses.values(), "house").key if typed else None


def living(ctx: Context) -> list[Fighter]:
    return [each for each in ctx.all(Fighter) if each.on_roster]


def _by_name(fighters: Iterable[Fighter]) -> dict[str, Fighter]:
    """Index fighters by name. A shared name means the one on a roster, or else the latest."""
    return {fold(each.name): each for each in sorted(fighters, key=attrgetter("on_roster"))}


def fighter(ctx: Context, ref: Ref, among: Iterable[Fighter] = ()) -> Fighter:
    """Find a fighter. A partial name is looked for first in `among`, and then everywhere."""
    if isinstance(ref, int):
        return ctx.get(Fighter, ref)
    wanted, among = fold(ref), list(among)
    if exact := _by_name(among).get(wanted) or ctx.derived(Fighter, _by_name).get(wanted):
        return exact
    likely = [each for each in among if f" {wanted}" in f" {fold(each.name)}"]
    return match(ref, likely or living(ctx), "fighter")


def gang(ctx: Context, ref: Ref) -> Gang:
    return ctx.get(Gang, ref) if isinstance(ref, int) else match(ref, gangs_in_play(ctx), "gang")


def fighter_or_gang(ctx: Context, typed: str) -> trading.Holder:
    """Find a fighter or gang. A former fighter needs her whole name, and a gang's comes first."""
    wanted = fold(typed)
    named = ctx.derived(Fighter, _by_name).get(wanted)
    if named and named.on_roster:
        return named
    if exact := next((each for each in gangs_in_play(ctx) if fold(each.name) == wanted), named):
        return exact
    candidates: list[trading.Holder] = [*living(ctx), *gangs_in_play(ctx)]
    return match(typed, candidates, "fighter or gang")


def is_insider(ctx: Context, gang: int) -> bool:
    """Return whether the caller may know a gang's secrets."""
    return ctx.sees((gang,)) or (ctx.is_gm and ctx.get(Gang, gang).boss is None)


def knows_all_about(ctx: Context, subject: Fighter | Gang) -> bool:
    """Return whether the caller may know every fact about a fighter or a gang."""
    return is_insider(ctx, trading.gang_of(subject)) and not knowledge.could_be_under_cover(ctx, subject)


def plays(ctx: Context, fighter: Fighter) -> bool:
    """Return whether the caller plays a fighter. The GM plays those with no player."""
    member = ctx.member
    return member is not None and (member.gm if fighter.player is None else fighter.player == member.id)


def _gangs_with_npcs(fighters: Iterable[Fighter]) -> set[int]:
    return {each.gang for each in fighters if each.player is None}


def my_fighters(ctx: Context) -> list[Fighter]:
    member = ctx.member
    if member is None:
        return []
    gangs = sorted({*member.teams, *ctx.derived(Fighter, _gangs_with_npcs)}) if member.gm else member.teams
    return [each for id in gangs for each in roster(ctx, id) if plays(ctx, each)]


def my_gangs(ctx: Context) -> list[Gang]:
    return [ctx.get(Gang, id) for id in ctx.member.teams] if ctx.member else []


def the_only(candidates: Sequence[T], what: str, otherwise: str) -> T:
    if not candidates:
        raise Refusal(otherwise)
    if len(candidates) > 1:
        raise Ambiguous(what, [(each.id, each.name) for each in candidates])
    return candidates[0]


def usual_fighter(ctx: Context) -> Fighter:
    mine = my_fighters(ctx)
    characters = [each for each in mine if each.character]
    return the_only(
        characters or mine, "fighter", "You have no fighter here. Make one with /character create."
    )


def own_fighter(ctx: Context, ref: Ref | None, *, public: bool = False) -> Fighter:
    """Return a fighter that the caller may act for. A GM who plays may act for rivals only if `public`."""
    likely = my_fighters(ctx) if isinstance(ref, str) else ()
    found = usual_fighter(ctx) if ref is None else fighter(ctx, ref, likely)
    if not plays(ctx, found):
        _act_for_player(ctx, found.gang, found.player, f"{found.name} is not your fighter.", public=public)
    return found if public else require_open_sheet(ctx, found)


def require_open_sheet(ctx: Context, fighter: Fighter) -> Fighter:
    """Refuse a GM who also plays the use of another's character, since that could reveal a cover."""
    if knowledge.could_be_under_cover(ctx, fighter):
        raise Refusal(
            f"Only {fighter.name}'s player, or a GM who doesn't play, can do that. You can use /gm edit."
        )
    return fighter


def own_gang(ctx: Context, ref: Ref | None) -> Gang:
    """Return a gang whose secrets the caller may know."""
    if ref is None:
        return the_only(my_gangs(ctx), "gang", "You are in no gang here. Name one, or use /gang create.")
    found = gang(ctx, ref)
    if not is_insider(ctx, found.id):
        raise Refusal(f"You are not in {found.name}. Its boss can ask you in with /gang invite.")
    return found


def named_or_own_gang(ctx: Context, ref: Ref | None) -> Gang:
    return own_gang(ctx, None) if ref is None else gang(ctx, ref)


def led_gang(ctx: Context, ref: Ref | None, *, public: bool = False) -> Gang:
    """Return a gang that the caller is the boss of, or may run as GM."""
    found = named_or_own_gang(ctx, ref)
    if found.boss != ctx.me.id:
        refusal = f"Only the boss of {found.name} can do that."
        _act_for_player(ctx, found.id, found.boss, refusal, public=public)
    return found


def require_purse(ctx: Context, holder: trading.Holder, *, public: bool = False) -> None:
    """Refuse unless the caller may spend for the holder: a character's player, or else the boss."""
    payer = trading.purse(ctx, holder)
    if isinstance(payer, Gang):
        led_gang(ctx, payer.id, public=public)
    else:
        own_fighter(ctx, payer.id, public=public)


def _act_for_player(ctx: Context, gang: int, player: int | None, refusal: str, *, public: bool) -> None:
    """Let a GM act for `player`. Announce it once, if the action is public or the GM also plays."""
    if not ctx.is_gm or not (public or is_insider(ctx, gang)):
        raise Refusal(refusal)
    if player is not None and (public or ctx.me.teams) and not ctx.emitted(ActedFor):
        ctx.emit(ActedFor(player))
