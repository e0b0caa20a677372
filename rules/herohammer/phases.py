"""When Phases come, and what a character does with a Phase when she does not roll."""

from dataclasses import replace

from rules.errors import Refusal
from rules.herohammer.characteristics import SEGMENTS
from rules.herohammer.heroes import Awe, Carried, Hero
from rules.herohammer.recovery import recover
from rules.party import sheets, turns
from rules.party.encounters import Encounter
from rules.party.sheets import Game
from rules.play import Event


class Loading(Event, tag="HeroLoading"):
    """Reloading of the weapon in the words. `left` is the Phases to go, of `halves` half Phases in all."""

    hero: int
    left: int
    halves: int | None = None


def segments(speed: int) -> list[int]:
    if speed == 1:
        return [7]
    return [
        each for each in range(1, SEGMENTS + 1) if each * speed // SEGMENTS > (each - 1) * speed // SEGMENTS
    ]


def next_segment(hero: Hero, encounter: Encounter) -> int:
    """Return the Segment of her next Phase that has not begun, counting on past 12 into the next Turn."""
    own = segments(hero["SPD"])
    first = encounter.segment + 1 if hero.id in encounter.begun else encounter.segment
    this_turn = [each for each in ([SEGMENTS] if encounter.round == 1 else own) if each >= first]
    return this_turn[0] if this_turn else own[0] + SEGMENTS


def end(game: Game, id: int) -> None:
    """Clear what lasts until the end of her Phase."""
    hero = game.get(Hero, id)
    sheets.change(game, hero, stunned=False, awe=Awe.UNMOVED, half_spent=False, glared=False, riposte_dex=0)


def use(game: Game, hero: Hero, *, in_order: bool) -> None:
    """Use up the Phase that she is in, or the one that she held."""
    if hero.holding:
        sheets.change(game, hero, holding=False, half_spent=False, glared=False)
    elif in_order:
        turns.end_turn(game, hero.id)
    else:
        end(game, hero.id)


def load(game: Game, hero: Hero, arm: Carried, left: int, halves: int | None = None) -> None:
    arms = hero.with_arm(replace(arm, loading=left, loaded=arm.loaded + (0 if left else 1)))
    sheets.change(game, hero, arms=arms, concentrating=bool(hero.encounter), set_on=None)
    game.emit(Loading(hero.id, left, halves), words=arm.name)


def require_not_stunned(hero: Hero) -> None:
    """Someone who is Stunned in her own Phase, as by a held attack, loses the rest of it."""
    if hero.stunned:
        raise Refusal(f"{hero.name} is Stunned, and can only pass until the end of this Phase.")


def require_full_phase(hero: Hero) -> None:
    require_not_stunned(hero)
    if hero.has_half_a_phase:
        raise Refusal(f"That takes a Full Phase, and {hero.name} has only half of this one.")


def hold(game: Game, hero: Hero, step: int | None = None) -> None:
    if not hero.encounter:
        raise Refusal(f"{hero.name} is not in a fight, so there is no Phase to hold.")
    with turns.acting(game, hero, step):
        require_not_stunned(hero)
        sheets.amend(game, hero, "holds an action", holding=True)


def take_recovery(game: Game, hero: Hero, step: int | None = None) -> None:
    with turns.acting(game, hero, step):
        require_full_phase(hero)
        if not hero.stun_lost and not hero.end_lost:
            raise Refusal(f"{hero.name} has lost no STUN or END.")
        recover(game, [sheets.change(game, hero, set_on=None)], "phase")
