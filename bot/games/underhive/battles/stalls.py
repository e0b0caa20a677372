"""Getting a story battle past a silent player, which only its GM can do."""

from bot.core.dispatch import case_of
from bot.core.requests import Action
from bot.games.underhive.battles.lookup import live_battle
from bot.games.underhive.context import Context, View
from bot.ui.messages import SELECT_LIMIT, Button, Message, Select, SelectOption, Style
from bot.ui.rendering import render_event
from rules.audience import Member
from rules.errors import Refusal
from rules.underhive import players
from rules.underhive.battle.rounds import flow, prompting
from rules.underhive.battle.state.records import Battle
from rules.underhive.records import Fighter, roster


def _awaited(ctx: Context, battle: Battle) -> list[Fighter]:
    return [each for id in battle.up if (each := ctx.get(Fighter, id)).player is not None]


class StallAction(Action, tag="StallAction"):
    heavy = True

    battle: int
    step: int

    def stalled(self, ctx: Context) -> Battle:
        ctx.require_gm()
        battle = live_battle(ctx, self.battle, self.step)
        if battle.turn is not None or not _awaited(ctx, battle):
            raise Refusal("That is for a story battle that waits for a player, so nothing changed.")
        return battle


class MoveBattleOn(StallAction, tag="MoveBattleOn"):
    """Run out the turn clock now, so that the awaited fighters act cautiously for this round."""

    def run(self, ctx: Context) -> None:
        battle = self.stalled(ctx)
        prompting.note_activity(ctx, battle)
        with ctx.within(battle.scene):
            flow.TimeUp().fire(ctx, battle.id)


class HandTurnOver(StallAction, tag="HandTurnOver"):
    """Hand the fighters who are awaited to another player in their gang, or with none to the GM."""

    picked: tuple[int, ...] = ()

    def run(self, ctx: Context) -> None:
        battle = self.stalled(ctx)
        member = ctx.get(Member, self.picked[0]) if self.picked else None
        with ctx.within(battle.scene):
            for fighter in _awaited(ctx, battle):
                players.hand_over_fighter(ctx, fighter, member)
            flow.start_turn_clock(ctx, battle)
            prompting.prompt(ctx, battle)


def stall_controls(ctx: Context, battle: Battle) -> list[Button | Select]:
    """Return the GM's controls for a story battle that waits for a player."""
    if battle.turn is not None or battle.over or not (silent := _awaited(ctx, battle)):
        return []
    away = {None, *(each.player for each in silent)}
    mates = {it.player: it.name for it in reversed(roster(ctx, silent[0].gang)) if it.player not in away}
    picks = [SelectOption(id or 0, f"{name}'s player") for id, name in mates.items()][:SELECT_LIMIT]
    return [
        Button("Move on", MoveBattleOn(battle.id, battle.step), Style.MAIN),
        Button("Take over", HandTurnOver(battle.id, battle.step)),
        Select("Hand over to…", HandTurnOver(battle.id, battle.step), picks),
    ]


@case_of(render_event)
def show_battle_stalled(event: prompting.BattleStalled, view: View) -> Message:
    battle = view.ctx.find(Battle, event.battle) if view.live else None
    text = f"{view.ping(None)} Still no word from {view.names(event.silent)}, so the battle is stuck."
    return Message(text, stall_controls(view.ctx, battle) if battle else ())
