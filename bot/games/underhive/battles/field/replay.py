"""A replay of a battle, made from the journal's events as one viewer may see them."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from bot.games.underhive.battles.field import fighters
from bot.games.underhive.battles.field.art.animation import MOST_FRAMES, Replay, merged
from bot.games.underhive.battles.field.art.parts import Token
from bot.games.underhive.battles.field.picture import combatants_of, picture
from bot.games.underhive.battles.field.tracking import Tracker
from bot.games.underhive.context import Context
from bot.runtime.threads import give_way
from bot.store.history import Entry
from rules.underhive.battle.state import events
from rules.underhive.battle.state.records import Battle
from rules.underhive.records import Fighter


def replay(ctx: Context, battle: Battle, entries: Sequence[Entry], first_round: int) -> Replay | None:
    """Return the battle from `first_round` until now, or None if the viewer saw nothing happen."""
    now, combatants = picture(ctx, battle), combatants_of(ctx, battle)
    if now is None:
        return None
    history = [
        recorded.event
        for entry in entries
        for recorded in entry.events
        if not entry.undone and recorded.scene == battle.scene and ctx.sees(recorded.audience)
    ]
    gangs = ((each.side, ctx.find(Fighter, each.id)) for each in combatants)
    own = {side for side, fighter in gangs if fighter and ctx.sees((fighter.gang,))}
    friends = {it.id for it in combatants if it.side in own}
    tracker = Tracker(ctx.catalogue, battle, combatants, friends, history)
    labels = fighters.tags(ctx, combatants)
    looks = {it.id: fighters.token(ctx, battle, it, labels[it.id], it.at) for it in combatants if it.at}
    # Loot is left out, since the journal doesn't say where it lay.
    fixtures = tuple(it._replace(taken=False) for it in now.markers if it.kind != "loot")
    steps, round = [], 1
    for event in history:
        give_way()
        round = event.round if isinstance(event, events.RoundBegan) else round
        tracker.follow(event)
        activity = tracker.take_activity()
        if round >= first_round and (activity.trails or activity.attacks or activity.blasts):
            step = replace(
                now,
                title=f"Round {round}",
                tokens=tuple(_tokens(ctx, tracker, looks)),
                fumes=tuple(tracker.clouds),
                markers=fixtures,
                trails=tuple(activity.trails),
                attacks=tuple(activity.attacks),
                blasts=tuple(activity.blasts),
            )
            steps.append(step)
    return Replay(merged(steps, MOST_FRAMES), now) if steps else None


def _tokens(ctx: Context, tracker: Tracker, looks: dict[int, Token]) -> Iterator[Token]:
    """Yield the tokens that the viewer knew of at this moment. They show no wounds, as events count none."""
    for id, look in looks.items():
        body = tracker.bodies[id]
        if (at := tracker.where(id)) and id not in tracker.absent and body.health != "out":
            state, facing = fighters.state(ctx.catalogue, body), tracker.facings.get(id, "")
            hidden = tracker.hidden[id]
            yield look._replace(at=at, state=state, hidden=hidden, facing=facing, carrying=False, wounds=0)
