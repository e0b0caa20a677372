"""Each fact about a fighter or a gang that the GM can set, and how its value is read."""

import re
from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any, get_args

from bot.games.underhive import knowledge, lookup
from bot.games.underhive.context import Context
from rules import choices, names
from rules.audience import Member
from rules.errors import Refusal
from rules.state import Record
from rules.underhive import advancement, gangs, injuries, succession
from rules.underhive.battle.setup import editing
from rules.underhive.battle.state.actors import Actor
from rules.underhive.battle.state.records import Combatant, body_holder
from rules.underhive.effects import HIGHEST, STAT_NAMES
from rules.underhive.profiles import profile, ruling_for
from rules.underhive.records import (
    LONGEST_NOTES,
    Fighter,
    Gang,
    Health,
    Status,
    Territory,
    gangs_in_play,
    without,
)
from rules.underhive.sector import hexes
from rules.underhive.trading import require_room
from rules.value import Value


class Word(Value):
    key: str
    name: str


Options = Callable[[Context, Any], Iterable[lookup.Keyed]]


class Fact(Value):
    """Something that the GM can set. `change` gets an option's key or, with no `options`, the typed text."""

    name: str
    change: Callable[[Context, Any, str], object]
    options: Options | None = None
    # A characteristic's own key, such as "ws".
    stat: str = ""

    @property
    def key(self) -> str:
        return self.stat or self.name.lower().replace(" ", "_")


def _number(typed: str, now: int, most: int = 10**6, *, secret: bool = False) -> int:
    """Parse a number or a change. A `secret` is clamped, since a refusal would reveal it."""
    if not re.fullmatch(r"[+-]?\d{1,7}", typed.strip()):
        raise Refusal("Give a whole number, such as 3. With a sign, as in +1 or -1, it is added.")
    value = int(typed) + (now if typed.strip()[0] in "+-" else 0)
    if not (secret or 0 <= value <= most):
        raise Refusal(f"That comes to {value}, and it has to be from 0 to {most:,}.")
    return max(0, min(value, most))


def _credits(ctx: Context, it: Fighter | Gang, typed: str) -> None:
    _set(ctx, it, credits=_number(typed, it.credits, secret=not lookup.knows_all_about(ctx, it)))


def _xp(ctx: Context, fighter: Fighter, typed: str) -> None:
    """Set XP, promoting a Juve as if she had earned it."""
    if gain := _number(typed, fighter.xp, secret=knowledge.could_be_under_cover(ctx, fighter)) - fighter.xp:
        advancement.gain_xp(ctx, fighter, gain)


def _set(ctx: Context, record: Record, **changes: Any) -> None:
    ctx.put(replace(record, **changes))


def _section(section: str) -> Options:
    return lambda ctx, it: getattr(ctx.catalogue, section).values()


def _words(kind: Any) -> Options:
    return lambda ctx, it: [Word(each, each) for each in get_args(kind)]


def _held(section: str, keys: Callable[[Context, Any], Iterable[str]]) -> Options:
    return lambda ctx, it: [getattr(ctx.catalogue, section)[key] for key in dict.fromkeys(keys(ctx, it))]


def _add_and_remove(noun: str, field: str, section: str) -> list[Fact]:
    """Return two facts. Any entry can be named for removal, so nothing reveals what a rival holds."""

    def add(ctx: Context, it: Any, key: str) -> None:
        if section == "items":
            require_room(it)
        if not (field == "skills" and key in it.skills):
            _set(ctx, it, **{field: (*getattr(it, field), key)})

    def remove(ctx: Context, it: Any, key: str) -> None:
        _set(ctx, it, **{field: without(getattr(it, field), key)})

    return [Fact(f"Add {noun}", add, _section(section)), Fact(f"Remove {noun}", remove, _section(section))]


def _stat(stat: str) -> Fact:
    def change(ctx: Context, fighter: Fighter, typed: str) -> None:
        now = profile(fighter, ctx.catalogue).stats.of(stat)
        wanted = _number(typed, now, HIGHEST.of(stat), secret=knowledge.could_be_under_cover(ctx, fighter))
        ruling = ruling_for(fighter, stat, wanted, ctx.catalogue)
        if ruling is None:
            raise Refusal(f"{fighter.name}'s {STAT_NAMES[stat]} can't be {wanted}.")
        if wanted != now:
            _set(ctx, fighter, rulings=fighter.rulings | {stat: ruling})

    return Fact(STAT_NAMES[stat], change, stat=stat)


def _set_body(ctx: Context, fighter: Fighter, **changes: Any) -> None:
    holder = body_holder(ctx, fighter)
    _set(ctx, holder, body=replace(holder.body, **changes))


def _body_count(name: str, field: str) -> Fact:
    def change(ctx: Context, fighter: Fighter, typed: str) -> None:
        now = getattr(body_holder(ctx, fighter).body, field)
        _set_body(ctx, fighter, **{field: _number(typed, now, 10)})

    return Fact(name, change)


def _health(ctx: Context, fighter: Fighter, health: Any) -> None:
    if fighter.battle is None:
        _set_body(ctx, fighter, health=health)
    else:
        editing.set_health(Actor(ctx, fighter.id), health)


def _marks(ctx: Context, fighter: Fighter) -> tuple[str, ...]:
    return body_holder(ctx, fighter).body.marks


def _add_mark(ctx: Context, fighter: Fighter, key: str) -> None:
    _set_body(ctx, fighter, marks=tuple(dict.fromkeys((*_marks(ctx, fighter), key))))


def _remove_mark(ctx: Context, fighter: Fighter, key: str) -> None:
    _set_body(ctx, fighter, marks=without(_marks(ctx, fighter), key))


def _require_out_of_battle(fighter: Fighter) -> None:
    if fighter.battle is not None:
        raise Refusal(f"{fighter.name} is in a battle. Change Health instead, or wait for it to end.")


def _status(ctx: Context, fighter: Fighter, status: Any) -> None:
    _require_out_of_battle(fighter)
    if status == "captive":
        raise Refusal("Say who holds the captive, with the fact Captor.")
    if status in ("dead", "dismissed"):
        gangs.leave_roster(ctx, fighter, status)
        if fighter.on_roster:
            succession.replace_if_dead(ctx, fighter.id)
    else:
        others = [each.name for each in lookup.living(ctx) if each.id != fighter.id]
        at = fighter.at if fighter.status == status else ""
        _set(ctx, fighter, status=status, captor=None, name=names.spare_name(fighter.name, others), at=at)
        advancement.pay_on_return(ctx, ctx.get(Fighter, fighter.id))


def _gangs(ctx: Context, fighter: Fighter) -> list[Word]:
    """List the other gangs. A key is "#" and an id, since a gang's name may be a number."""
    return [Word(f"#{gang.id}", gang.name) for gang in gangs_in_play(ctx) if gang.id != fighter.gang]


def _capture(ctx: Context, fighter: Fighter, key: str) -> None:
    _require_out_of_battle(fighter)
    _set(ctx, fighter, status="captive", captor=int(key[1:]))


def _transfer(ctx: Context, fighter: Fighter, key: str) -> None:
    _require_out_of_battle(fighter)
    if choices.pending(ctx, fighter):
        raise Refusal(f"A choice about {fighter.name} is still open. Answer it first.")
    gang = ctx.get(Gang, int(key[1:]))
    player = ctx.find(Member, fighter.player)
    keeps = fighter.character and player is not None and gang.id in player.teams
    _set(ctx, fighter, gang=gang.id, player=fighter.player if keeps else gang.boss, patron=None, at="")
    if fighter.captor == gang.id:
        _set(ctx, ctx.get(Fighter, fighter.id), status="active", captor=None)


def _rename(ctx: Context, it: Fighter | Gang, typed: str) -> None:
    others = lookup.living(ctx) if isinstance(it, Fighter) else gangs_in_play(ctx)
    _set(ctx, it, name=names.new_name(typed, (each.name for each in others if each.id != it.id)))


def _heal(ctx: Context, fighter: Fighter, kind: str) -> None:
    at = max(at for at, each in enumerate(fighter.injuries) if each.kind == kind)
    _set(ctx, fighter, injuries=fighter.injuries[:at] + fighter.injuries[at + 1 :])


def _reload(ctx: Context, fighter: Fighter, key: str) -> None:
    if combatant := ctx.find(Combatant, fighter.id):
        _set(ctx, combatant, jammed=without(combatant.jammed, key))


def _gain_land(ctx: Context, gang: Gang, kind: str) -> None:
    ctx.put(Territory(ctx.new_id(), gang.id, kind))


def _lose_land(ctx: Context, gang: Gang, kind: str) -> None:
    held = [each for each in ctx.under(Territory, gang.id) if each.kind == kind]
    if held:
        ctx.drop(held[-1])
    elif hexes.sector_of(ctx):
        raise Refusal("On the map, territory changes hands with /sector hex.")


def _note(ctx: Context, it: Fighter | Gang, typed: str) -> None:
    """Set the notes, or with the word "none" clear them."""
    text = names.tidy(typed)
    if len(text) > LONGEST_NOTES:
        raise Refusal(f"Notes can have up to {LONGEST_NOTES} characters.")
    _set(ctx, it, notes="" if text.lower() == "none" else text)


NAME = Fact("Name", _rename)
NOTES = Fact("Notes", _note)

OF_FIGHTER = [
    NAME,
    Fact("Credits", _credits),
    *_add_and_remove("item", "kit", "items"),
    *_add_and_remove("skill", "skills", "skills"),
    Fact("Add injury", injuries.wound, _section("injuries")),
    Fact("Remove injury", _heal, _held("injuries", lambda ctx, it: (each.kind for each in it.injuries))),
    Fact("Health", _health, _words(Health)),
    _body_count("Wounds lost", "wounds_lost"),
    _body_count("Flesh Wounds", "flesh_wounds"),
    Fact("Add condition", _add_mark, _section("marks")),
    Fact("Remove condition", _remove_mark, _held("marks", _marks)),
    Fact("Reload", _reload, _section("items")),
    Fact("Status", _status, _words(Status)),
    Fact("Captor", _capture, _gangs),
    Fact("Class", lambda ctx, it, key: _set(ctx, it, origin=key, role=key), _section("roles")),
    Fact("Gang", _transfer, _gangs),
    Fact("XP", _xp),
    Fact("Bail", lambda ctx, it, typed: _set(ctx, it, bail=_number(typed, it.bail))),
    NOTES,
    # Discord suggests only 25, and these are the names that a GM can guess.
    *map(_stat, STAT_NAMES),
]
OF_GANG = [
    NAME,
    Fact("Credits", _credits),
    *_add_and_remove("item", "stash", "items"),
    Fact("Add territory", _gain_land, _section("lands")),
    Fact("Remove territory", _lose_land, _section("lands")),
    Fact("House", lambda ctx, it, key: _set(ctx, it, house=key), _section("houses")),
    NOTES,
]


def facts_of(subject: Fighter | Gang) -> list[Fact]:
    return OF_FIGHTER if isinstance(subject, Fighter) else OF_GANG
