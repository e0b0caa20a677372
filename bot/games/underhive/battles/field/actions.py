"""Changing a battle's map, and who stands where on it."""

from bot.core.requests import Action
from bot.games.underhive import lookup
from bot.games.underhive.battles.lookup import is_visible, live_battle, on_field
from bot.games.underhive.battles.turns.actions import TakeTurn
from bot.games.underhive.context import Context
from rules.underhive.battle.combat.action_base import FighterAction
from rules.underhive.battle.field import squares
from rules.underhive.battle.field.squares import Square
from rules.underhive.battle.rounds import flow
from rules.underhive.battle.setup import editing, redeployment
from rules.underhive.battle.state import hiding, places
from rules.underhive.battle.state.actors import Actor
from rules.underhive.battle.turn import fighter_actions
from rules.underhive.records import Fighter


class BuildOnField(Action, tag="BuildOnField"):
    heavy = True

    what: str
    first: str
    last: str | None = None

    def run(self, ctx: Context) -> None:
        ctx.require_gm()
        battle = live_battle(ctx)
        first, last = squares.parse(self.first), squares.parse(self.last or self.first)
        with ctx.within(battle.scene):
            editing.build(ctx, battle, self.what, first, last)
            flow.play_until_prompt(ctx, battle.id)


class PlaceFighter(Action, tag="PlaceFighter"):
    """Put a fighter on a square: anyone for a GM, and for a player her own until her side has acted."""

    heavy = True

    fighter: str
    square: str

    def run(self, ctx: Context) -> None:
        battle, square = live_battle(ctx), squares.parse(self.square)
        editing.battlefield(ctx, battle)
        fighter = lookup.fighter(ctx, self.fighter, on_field(ctx, battle.id))
        fighter_actions.require_present(ctx, battle, fighter.id)
        actor = Actor(ctx, fighter.id)
        with ctx.within(battle.scene):
            if ctx.is_gm and not (ctx.me.teams and actor.state.hidden):
                _put(ctx, actor, square)
            else:
                lookup.own_fighter(ctx, fighter.id)
                redeployment.redeploy(actor, square)
            flow.play_until_prompt(ctx, battle.id)


def _put(ctx: Context, actor: Actor, square: Square) -> None:
    """Reveal a rival who hides on the square, since a refusal would tell only the GM where she is."""
    there = places.others(actor).get(square)
    if there and not is_visible(ctx, there):
        hiding.reveal(Actor(ctx, there.id))
    else:
        editing.put(actor, square)


class WorkDoor(TakeTurn, tag="OpenOrShutDoor"):
    """Open or shut the door on one `side` of the fighter's square."""

    side: str = ""

    def fighter_action(self, ctx: Context, fighter: Fighter) -> FighterAction:
        return fighter_actions.WorkDoor(fighter.id, self.side)
