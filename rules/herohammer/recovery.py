"""Getting STUN, END and BODY back: in a Phase, between Turns, and at rest."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

from rules.errors import Refusal
from rules.herohammer.heroes import Hero
from rules.party import encounters
from rules.party.sheets import Game
from rules.play import Event

# Someone who is Knocked Out recovers in her Phases down to the first, and between Turns to the second.
LIGHTLY_OUT, DEEPLY_OUT = -10, -20


class Recovered(Event, tag="HeroRecovered"):
    """Some heroes recovered. Each of `heroes` is an id, and the STUN, END and BODY that she has now."""

    when: Literal["phase", "turn", "rest"]
    heroes: tuple[tuple[int, int, int, int], ...]
    woke: tuple[int, ...] = ()
    died: tuple[int, ...] = ()


def recover(game: Game, heroes: Sequence[Hero], when: Literal["phase", "turn"]) -> None:
    """Restore REC in STUN and END, unless deeply Knocked Out. Between Turns the dying also lose 1 BODY."""
    changes = []
    for hero in heroes:
        gain = 0 if hero.out and hero.stun < DEEPLY_OUT else hero["REC"]
        new = replace(hero, stun_lost=max(0, hero.stun_lost - gain), end_lost=max(0, hero.end_lost - gain))
        bled = hero.dying and when == "turn"
        new = replace(new, out=new.out and new.stun <= 0, body_lost=new.body_lost + bled)
        if new != hero:
            changes.append((hero, new))
    if changes:
        _apply(game, when, changes)


def rest(game: Game, hero: Hero, months: int = 0) -> None:
    """A rest gives back STUN, END, shots and burst guns. BODY comes back at REC a month."""
    encounters.require_not_fighting(hero)
    if hero.dead:
        raise Refusal(f"{hero.name} is dead.")
    if hero.dying:
        raise Refusal(f"{hero.name} is dying, and needs first aid before a rest.")
    arms = tuple(replace(each, loaded=each.weapon.shots, burst=False) for each in hero.arms)
    body_lost = max(0, hero.body_lost - months * hero["REC"])
    new = replace(hero, stun_lost=0, end_lost=0, body_lost=body_lost, out=False, arms=arms)
    if new == hero:
        raise Refusal(f"{hero.name} is rested already. BODY takes months to come back.")
    _apply(game, "rest", [(hero, new)])


def _apply(game: Game, when: Literal["phase", "turn", "rest"], changes: Sequence[tuple[Hero, Hero]]) -> None:
    after = [game.put(new) for _, new in changes]
    now = tuple((each.id, each.stun, each.end, each.body) for each in after)
    woke = tuple(new.id for old, new in changes if old.out and not new.incapacity)
    game.emit(Recovered(when, now, woke, died=tuple(each.id for each in after if each.dead)))
