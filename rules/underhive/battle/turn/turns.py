"""The start and the end of one fighter's turn, which nobody is asked about."""

from rules.underhive.battle.combat import fighting
from rules.underhive.battle.movement import charging
from rules.underhive.battle.scenarios import objectives
from rules.underhive.battle.state import hiding
from rules.underhive.battle.state.actors import Actor
from rules.underhive.battle.turn import compulsory_moves, recovery


def begin(actor: Actor) -> None:
    if actor.has.dazed:
        actor.unmark("dazed")
    actor.change(began=actor.battle.round, gait="still", began_with=actor.body.marks, watch=None)
    if not compulsory_moves.begin(actor):
        end(actor)


def lose(actor: Actor) -> None:
    """Play a lost turn for a fighter who was stopped while waiting for a neighbour to act."""
    actor.change(began_with=actor.body.marks)
    compulsory_moves.drift(actor)
    end(actor)


def end(actor: Actor, *, fought: bool = False) -> None:
    """End her turn: any round of combat that is still due, like it or not, and then her recovery."""
    if actor.foes and actor.has.broken and "broken" in actor.state.began_with:
        fighting.run_from(actor)
        compulsory_moves.drift(actor)
    elif actor.foes and not fought and actor.state.gait != "charge" and not actor.has.helpless:
        charging.fight(actor, actor.foes[0])
    if actor.state.present:
        recovery.recover(actor)
    # What the clock left was for this turn alone. A player's own plan outlasts a lost turn.
    plan = actor.state.plan
    actor.change(acted=actor.battle.round, plan=None if plan and plan.lapsed else plan, setback=None)
    if actor.mapped and actor.state.present:
        hiding.notice_foes(actor)
    if actor.battle.objectives:
        objectives.pick_up(actor)
