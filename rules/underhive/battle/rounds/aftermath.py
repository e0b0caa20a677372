"""The end of a battle, in one step: injuries, captives, experience, and who may now advance."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from rules import choices, deadlines
from rules.dice import Chart, Roll
from rules.errors import Refusal
from rules.play import Event
from rules.underhive import advancement, gangs, injuries, succession, trading
from rules.underhive.battle.scenarios import SCENARIOS
from rules.underhive.battle.state import events, orders
from rules.underhive.battle.state.records import Battle, Battlefield, Combatant
from rules.underhive.catalogue import Game
from rules.underhive.profiles import is_leader, profile
from rules.underhive.records import Body, Fighter, Gang

XP_FOR_LEADING = 10
# By how far a gang's rating is below its strongest foe's: each fighter's XP for a win, or 1 less.
UNDERDOG = Chart({0: 0, 49: 1, 99: 2, 149: 3, 199: 4, 249: 5, 499: 6, 749: 7, 999: 8, 1499: 9, 10**9: 10})
SHIFTS: dict[orders.Shift, tuple[str, ...] | None] = {
    "ask": None,
    "never": (),
    "harshest": injuries.HARSHEST_FIRST,
    "kindest": injuries.HARSHEST_FIRST[::-1],
    "capture": (injuries.CAPTURED,),
}


class Invented(Event, tag="Invented"):
    fighter: int
    item: str


class AftermathBegan(Event, tag="Reckoned"):
    """Opens the aftermath. `best` won the most `xp` by wounds and objectives, if anyone won any."""

    battle: int
    best: int | None
    xp: int


class AdvancesDue(Event, tag="AdvancesDue"):
    fighters: tuple[int, ...]


class PickedUp(Event, tag="PickedUp"):
    """A fighter who was still Down when a campaign battle ended."""

    fighter: int
    out: bool


AftermathEvent = Invented | AdvancesDue | PickedUp


def finish(game: Game, battle: Battle, winner: int | None) -> None:
    if battle.over:
        raise Refusal("That battle is over already.")
    choices.withdraw_all(game, battle)
    deadlines.cancel(game, battle)
    battle = game.put(replace(battle, over=True, winner=winner, up=(), order=()))
    game.emit(events.BattleEnded(battle.id, winner))
    SCENARIOS[battle.scenario].reward(game, battle, game.under(Combatant, battle.id))
    combatants = game.under(Combatant, battle.id)
    if battlefield := game.find(Battlefield, battle.battlefield):
        game.put(replace(battlefield, last_seen=tuple(replace(it, plan=None) for it in combatants)))
    for each in combatants:
        game.drop(each)
        fighter = game.put(replace(game.get(Fighter, each.id), battle=None, body=Body(), untried=False))
        if each.wild:
            gangs.leave_roster(game, fighter, "dismissed")
    settle(game, battle, [each for each in combatants if not each.wild])


def settle(
    game: Game,
    battle: Battle,
    combatants: list[Combatant],
    rolled: Mapping[int, Sequence[Roll]] | None = None,
) -> None:
    """Deal with everyone who fought. `rolled` holds each fighter's dice that were thrown at a real table."""
    rolled = rolled or {}
    game.emit(_opening_event(battle, combatants))
    out = [each for each in combatants if _went_out(game, battle, each)]
    well = [game.get(Fighter, each.id) for each in combatants if each not in out and each.gone != "lost"]
    medics = [fighter.gang for fighter in well if profile(fighter, game.catalogue).effects.medic]
    for each in combatants:
        fighter = game.get(Fighter, each.id)
        if each.gone == "lost":
            game.put(replace(fighter, status="lost"))
        elif each in out:
            game.put(replace(fighter, out_in_turn=battle.turn))
            with game.dice.replaying(rolled.get(each.id, ())):
                _injure(game, battle, each, medics)
    for each in combatants:
        if (fighter := game.get(Fighter, each.id)).on_roster and fighter.player is not None:
            with game.dice.replaying(rolled.get(each.id, ())):
                _pay_experience(game, fighter, _bonuses(game, battle, each, fighter))
    # Only now, so that an heir isn't paid for leading, and none is chosen who died in the same battle.
    for each in out:
        succession.replace_if_dead(game, each.id)
    for fighter in well:
        _invent(game, fighter)
    home = (it for each in combatants if (it := game.get(Fighter, each.id)).status == "active")
    due = tuple(each.id for each in home if advancement.advances_as_seen(each, game.catalogue))
    if due:
        game.emit(AdvancesDue(due))
    if battle.stake:
        battle.stake.settle(game, battle, combatants)


def _opening_event(battle: Battle, combatants: list[Combatant]) -> AftermathBegan:
    """Return the event that names the best fighter. A tie goes to one on the winning side."""
    earners = (each for each in combatants if each.xp + each.glory > 0)
    best = max(earners, key=lambda it: (it.xp + it.glory, it.side == battle.winner), default=None)
    return (
        AftermathBegan(battle.id, best.id, best.xp + best.glory)
        if best
        else AftermathBegan(battle.id, None, 0)
    )


def _went_out(game: Game, battle: Battle, combatant: Combatant) -> bool:
    """Return whether she ends the battle Out. One still Down is on a 4+, but in a story she recovers."""
    if combatant.gone == "lost" or combatant.body.health != "down" or battle.turn is None:
        return combatant.body.health == "out"
    out = game.dice.at_least(4, "Still Down")
    game.emit(PickedUp(combatant.id, out))
    return out


def _injure(game: Game, battle: Battle, combatant: Combatant, medics: list[int]) -> None:
    if combatant.stunned:
        game.emit(injuries.FateDecided(combatant.id, injuries.RECOVERY))
        return
    gang, victor = game.get(Fighter, combatant.id).gang, game.find(Fighter, combatant.victor)
    # A daemon has gone back to the warp, but the gang of a dead victor can still take a captive.
    mortal = victor.id if victor and victor.status != "dismissed" else None
    prefer = SHIFTS[orders.standing_orders_of(game, victor).shift or "ask"] if victor else None
    casualty = injuries.Casualty(combatant.id, mortal, story=battle.turn is None)
    used_a_medic = injuries.roll(game, casualty, medic=gang in medics, prefer=prefer)
    if used_a_medic:
        medics.remove(gang)


def _bonuses(game: Game, battle: Battle, combatant: Combatant, fighter: Fighter) -> dict[str, int]:
    won = combatant.side == battle.winner
    led = won and is_leader(fighter, game.catalogue)
    strongest = max(battle.ratings.values(), default=0)
    gap = strongest - battle.ratings.get(combatant.side, strongest)
    underdog = UNDERDOG[gap] if won else max(0, UNDERDOG[gap] - 1)
    loot = sum(each.kind == "loot" and each.holder == fighter.id for each in battle.objectives)
    return {
        "wounds": combatant.xp,
        "scenario": combatant.glory + loot,
        "leader": XP_FOR_LEADING if led else 0,
        "underdog": underdog,
    }


def _pay_experience(game: Game, fighter: Fighter, bonuses: dict[str, int]) -> None:
    """Pay a battle's XP, with a D6 for surviving. A fighter who is lost in the warp is paid on her return."""
    if fighter.status == "lost":
        game.put(replace(fighter, xp_waiting=sum(bonuses.values()), survival_waiting=True))
        return
    why = ", ".join(f"{name} +{xp}" for name, xp in bonuses.items() if xp)
    advancement.gain_xp(game, fighter, game.dice.die("Survived", why=why) + sum(bonuses.values()))


def _invent(game: Game, fighter: Fighter) -> None:
    gang = game.get(Gang, fighter.gang)
    if profile(fighter, game.catalogue).effects.invents and trading.room(gang):
        item = trading.rare_item(game).key if game.dice.at_least(6, "Inventor") else ""
        game.put(replace(gang, stash=gang.stash + ((item,) if item else ())))
        game.emit(Invented(fighter.id, item))
