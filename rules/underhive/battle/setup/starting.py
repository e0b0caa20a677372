"""Starting a battle, and joining one."""

from collections.abc import Sequence

from rules.errors import Refusal
from rules.play import Event
from rules.underhive.availability import unfit
from rules.underhive.battle.placement import deployment, entering, infiltration
from rules.underhive.battle.rounds import flow
from rules.underhive.battle.scenarios import SCENARIOS
from rules.underhive.battle.setup import staging
from rules.underhive.battle.setup.staging import FREEFORM, Setup
from rules.underhive.battle.state import events
from rules.underhive.battle.state.actors import Actor, everyone
from rules.underhive.battle.state.records import Battle, Stake
from rules.underhive.catalogue import Game
from rules.underhive.profiles import is_leader, rating
from rules.underhive.records import Fighter, Gang, roster
from rules.underhive.sector.assessment import conditions
from rules.underhive.sector.records import current_turn, orders_of

MOST_IN_BATTLE = 120


class Reinforced(Event, tag="Reinforced"):
    """Fighters joined a battle. Each of `fighters` is paired with the side that she joins."""

    fighters: tuple[tuple[int, int], ...]


def why_not(game: Game, fighter: Fighter) -> str | None:
    orders = orders_of(game, fighter.gang)
    if orders and orders.absence and is_leader(fighter, game.catalogue):
        return "is absent this turn, like the gang's player"
    return unfit(game, fighter)


def line_up(
    game: Game, gangs: Sequence[Gang], named: Sequence[Fighter], setup: Setup = FREEFORM
) -> list[Fighter]:
    """Return who fights. A gang brings all its fit fighters, unless some of them are named."""
    for fighter in named:
        if why := why_not(game, fighter):
            raise Refusal(f"{fighter.name} {why}, and can't fight.")
    fighters = list(named)
    for gang in gangs:
        if all(fighter.gang != gang.id for fighter in named):
            fit = [fighter for fighter in roster(game, gang.id) if not why_not(game, fighter)]
            if not fit:
                raise Refusal(f"{gang.name} has nobody who is fit and free to fight.")
            fighters += fit
    if len({fighter.gang for fighter in fighters}) < SCENARIOS[setup.scenario].fewest_gangs:
        raise Refusal("A battle needs two gangs. Name them, with a comma between.")
    if len(fighters) > MOST_IN_BATTLE:
        raise Refusal(f"A battle can have up to {MOST_IN_BATTLE} fighters. Name those who take part.")
    order = [*(gang.id for gang in gangs), *(fighter.gang for fighter in fighters)]
    return sorted(fighters, key=lambda fighter: order.index(fighter.gang))


def start(
    game: Game,
    fighters: Sequence[Fighter],
    name: str = "",
    *,
    stake: Stake | None = None,
    setup: Setup = FREEFORM,
) -> Battle:
    """Start a battle. The first fighter's gang attacks, unless the scenario says otherwise."""
    setup = staging.checked(setup)
    scenario = SCENARIOS[setup.scenario]
    scenario.require_possible(game, fighters)
    fighters = scenario.cast(game, fighters)
    gangs = [game.get(Gang, id) for id in dict.fromkeys(fighter.gang for fighter in fighters)]
    turn = current_turn(game)
    battle = Battle(
        game.new_id(),
        name or " v ".join(gang.name for gang in gangs),
        tuple(gang.id for gang in gangs),
        turn.number if turn else None,
        ratings={gang.id: rating(game, gang) for gang in gangs},
        ammo_bonus={gang.id: 1 for gang in gangs if entering.spend_warning(game, gang.id)},
        stake=stake,
        scenario=setup.scenario,
        turn_hours=setup.hours,
    )
    game.put(battle)
    with game.within(battle.scene, new=True):
        game.emit(events.BattleBegan(battle.id, battle.sides))
        for gang in gangs:
            entering.miss_battle(game, gang.id, fighters)
        battle = staging.lay_out(game, battle, setup, len(fighters))
        arrivals = [(each.id, each.gang) for each in fighters if entering.turns_up(game, each)]
        _bring_in(game, battle, arrivals)
        if battle.battlefield is not None:
            scenario.place(game, game.get(Battle, battle.id))
        elif scenario.allows_infiltration:
            infiltration.infiltrate(game, game.get(Battle, battle.id))
        scenario.begin(game, game.get(Battle, battle.id))
        for actor in everyone(game, battle.id) if setup.autopilot else ():
            actor.change(autopilot=True)
        flow.play_until_prompt(game, battle.id)
    return game.get(Battle, battle.id)


def _bring_in(game: Game, battle: Battle, arrivals: list[tuple[int, int]]) -> None:
    # Treacherous conditions take hold before initiative is rolled.
    if battle.turn is not None:
        conditions.expose(game, [game.get(Fighter, id) for id, _ in arrivals])
    entering.deploy(game, battle, arrivals)


def reinforce(game: Game, battle: Battle, fighters: Sequence[Fighter], side: int | None) -> None:
    for fighter in fighters:
        if why := why_not(game, fighter):
            raise Refusal(f"{fighter.name} {why}, and can't join.")
    if len(battle.order) + len(fighters) > MOST_IN_BATTLE:
        raise Refusal(f"A battle can have up to {MOST_IN_BATTLE} fighters.")
    with game.within(battle.scene):
        game.emit(Reinforced(tuple((each.id, side or each.gang) for each in fighters)))
        _bring_in(game, battle, [(each.id, side or each.gang) for each in fighters])
        if battle.battlefield is not None:
            deployment.at_home(game, game.get(Battle, battle.id), (Actor(game, each.id) for each in fighters))
        flow.play_until_prompt(game, battle.id)
