"""The order of a battle: whose turn it is, and playing out every turn that needs no player."""

from dataclasses import replace
from itertools import dropwhile, takewhile

from rules import choices, deadlines
from rules.play import DAY
from rules.underhive.battle import aftermath, bottling, compulsions, events, fighting, recovery
from rules.underhive.battle.actors import Actor
from rules.underhive.battle.records import Battle, Combatant
from rules.underhive.catalogue import Game
from rules.underhive.records import Fighter, settings

REMIND_AFTER = 2 * DAY
# When nobody on the field can act, the game still stops for its players now and then.
MOST_ROUNDS_UNATTENDED = 3


def sides_left(game: Game, battle: Battle, *, standing: bool = False) -> list[int]:
    combatants = game.under(Combatant, battle.id)
    return list(
        dict.fromkeys(each.side for each in combatants if (each.standing if standing else each.present))
    )


def next_up(game: Game, battle: Battle) -> list[Combatant]:
    """Neighbours in the order who are on one side may act in any order, unless the GM has it strict."""
    present = (each for id in battle.order if (each := game.get(Combatant, id)).present)
    rest = list(dropwhile(lambda each: each.acted == battle.round, present))
    if not rest or settings(game).initiative == "strict":
        return rest[:1]
    return [
        each for each in takewhile(lambda each: each.side == rest[0].side, rest) if each.acted != battle.round
    ]


def carry_on(game: Game, battle_id: int) -> None:
    """Play until a person is needed, or the battle is over."""
    last_round = game.get(Battle, battle_id).round + MOST_ROUNDS_UNATTENDED
    while not choices.pending(game, battle := game.get(Battle, battle_id)):
        if len(sides := sides_left(game, battle)) < 2:
            aftermath.finish(game, battle, next(iter(sides), None))
            return
        block = [Actor(game, each.id) for each in next_up(game, battle)]
        attended = battle.round < last_round
        if not block:
            game.put(replace(battle, round=battle.round + 1, up=(), tested=()))
            game.tell(events.RoundBegan(battle.round + 1))
        elif bottling.is_due(game, battle, block[0].state.side):
            bottling.test(game, battle, block[0].state.side)
        elif attended and (actor := next((each for each in block if each.state.began != battle.round), None)):
            begin_turn(actor)
        elif attended and (actor := next(filter(compulsions.cannot_act, block), None)):
            _lose_turn(actor)
        else:
            _hand_over(game, battle, tuple(each.id for each in block))
            return
    deadlines.cancel(game, battle)


def begin_turn(actor: Actor) -> None:
    actor.change(began=actor.battle.round, gait="still", began_with=actor.body.marks)
    if actor.has.dazed:
        actor.unmark("dazed")
    if not compulsions.begin(actor):
        end_turn(actor)


def _lose_turn(actor: Actor) -> None:
    """She was stopped while waiting for a neighbour to act, so this is the turn that she loses."""
    actor.change(began_with=actor.body.marks)
    end_turn(actor)


def end_turn(actor: Actor, *, fought: bool = False) -> None:
    """A fighter who is engaged has her round of combat, like it or not. Then comes her recovery."""
    if actor.foes and actor.has.broken and "broken" in actor.state.began_with:
        fighting.run_from(actor)
    elif actor.foes and not fought and actor.state.gait != "charge" and not actor.has.helpless:
        fighting.fight(actor, actor.foes[0])
    actor.change(acted=actor.battle.round)
    if actor.state.present:
        recovery.recover(actor)


def _hand_over(game: Game, battle: Battle, up: tuple[int, ...]) -> None:
    same_block = bool(battle.up) and set(up) <= set(battle.up)
    battle = game.put(replace(battle, up=up, step=battle.step if same_block else game.new_id()))
    deadlines.cancel(game, battle)
    deadlines.schedule(game, battle, Nudge(), REMIND_AFTER)
    prompt(game, battle)


def prompt(game: Game, battle: Battle, *, reminder: bool = False) -> None:
    players = tuple((id, game.get(Fighter, id).player) for id in battle.up)
    game.tell(events.TurnCame(battle.id, battle.step, players, reminder))


class Nudge(deadlines.Alarm):
    def ring(self, play: Game, subject: int) -> None:
        prompt(play, play.get(Battle, subject), reminder=True)

    def resume(self, play: Game, subject: int) -> None:
        prompt(play, play.get(Battle, subject))
