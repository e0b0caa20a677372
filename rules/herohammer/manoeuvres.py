"""Dodge, Block and Set, and aborting to a defence out of turn."""

from dataclasses import replace

from rules.errors import Refusal
from rules.herohammer import phases, rolls
from rules.herohammer.action_points import PointSpending
from rules.herohammer.heroes import Awe, Hero, Stance
from rules.herohammer.weapons import Weapon
from rules.party import encounters, sheets, turns
from rules.party.encounters import Encounter
from rules.party.sheets import Game
from rules.state import State

# To OCV, for each attack that she has blocked already.
FURTHER_BLOCK = -2


def defend(game: Game, hero: Hero, stance: Stance, step: int | None = None) -> None:
    """Dodge or Block until her next Phase. Out of turn it uses a held action, or else that next Phase."""
    encounter = turns.require_encounter(game, hero)
    sheets.require_able(hero)
    if step is not None or hero.id in encounter.up:
        with turns.acting(game, hero, step):
            phases.require_not_stunned(hero)
            game.put(_in_stance(hero, stance))
            game.emit(sheets.SheetAmended(hero.id, f"is ready to {stance.title()}"))
        return
    if why_not := _why_no_abort(hero, encounter):
        raise Refusal(f"{hero.name} can't abort to a {stance.title()}: {why_not}.")
    with turns.involving(game, hero):
        abort(game, hero, stance)


def abort(game: Game, hero: Hero, stance: Stance) -> Hero:
    how = "uses a held action" if hero.holding else "aborts, giving up the next Phase,"
    game.emit(sheets.SheetAmended(hero.id, f"{how} to {stance.title()}"))
    return game.put(after_abort(hero, stance))


def after_abort(hero: Hero, stance: Stance) -> Hero:
    return replace(_in_stance(hero, stance), aborted=not hero.holding, holding=False)


def _in_stance(hero: Hero, stance: Stance) -> Hero:
    """Return her as she is once she Dodges or Blocks, which costs 1 END."""
    end_lost = min(hero["END"], hero.end_lost + 1)
    return replace(hero, defending=stance, blocks=0, haymaker=None, set_on=None, end_lost=end_lost)


def _why_no_abort(hero: Hero, encounter: Encounter) -> str:
    if hero.stunned or hero.awe >= Awe.AWED:
        return "nobody can while Stunned or awed"
    if hero.aborted:
        return "the next Phase is given up already"
    if hero.id in encounter.done and not hero.holding:
        return "nobody can in a Segment in which they have acted"
    return ""


def standing_abort(state: State, target: Hero, weapon: Weapon) -> Stance | None:
    """Return the defence that the target's standing order takes against this attack, if any."""
    encounter = encounters.encounter_of(state, target.id)
    if not encounter or target.incapacity or target.defending or target.haymaker or weapon.damage.mental:
        return None
    if target.id in encounter.up or _why_no_abort(target, encounter):
        return None
    return None if target.aborts_to == "block" and weapon.reach else target.aborts_to


def order_aborts(game: Game, hero: Hero, stance: Stance | None) -> None:
    order = f"will abort to {stance.title()} when attacked" if stance else "will not abort unasked"
    with turns.involving(game, hero):
        sheets.write(game, hero, order, aborts_to=stance)


def block_target(blocker: Hero, weapon: Weapon, ocv: int) -> int | None:
    """Return what she must roll to Block an attack at this OCV. Only hand-to-hand attacks can be blocked."""
    if blocker.defending != "block" or weapon.reach:
        return None
    return rolls.to_hit(blocker["OCV"] + FURTHER_BLOCK * blocker.blocks, ocv)


def blocks(game: Game, blocker: Hero, attacker: Hero, target: int, spending: PointSpending) -> bool:
    """Roll a Block. One that fails is her last. One that holds lets her go first in a Segment they share."""
    if not spending.test(blocker, target, "Block").passed:
        sheets.change(game, blocker, defending=None)
        return False
    encounter = turns.require_encounter(game, blocker)
    shared = phases.next_segment(blocker, encounter) == phases.next_segment(attacker, encounter)
    riposte_dex = attacker["DEX"] + 1 if shared and not blocker.aborted else 0
    sheets.change(game, blocker, blocks=blocker.blocks + 1, riposte_dex=max(riposte_dex, blocker.riposte_dex))
    return True


def take_aim(game: Game, hero: Hero, target: Hero) -> None:
    """Spend a Full Phase on the Set manoeuvre, for +1 OCV with ranged attacks on one target."""
    turns.require_encounter(game, hero)
    encounters.require_same_encounter(hero, target)
    if not any(each.reach for each in hero.weapons):
        raise Refusal(f"Set is for ranged attacks, and {hero.name} has none.")
    with turns.acting(game, hero):
        phases.require_full_phase(hero)
        sheets.amend(game, hero, "takes aim at", target.name, set_on=target.id)
