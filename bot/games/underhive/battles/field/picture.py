"""What a picture of a battlefield shows. It holds only what its viewer may see."""

from collections.abc import Sequence
from dataclasses import replace

from bot.games.underhive.battles.field import fighters, tracking
from bot.games.underhive.battles.field.art.drawing import FieldPicture
from bot.games.underhive.battles.field.art.parts import Marker
from bot.games.underhive.battles.field.art.themes import PLAIN
from bot.games.underhive.battles.lookup import is_visible
from bot.games.underhive.context import Context
from rules.underhive.battle.consequences import clouds
from rules.underhive.battle.setup.saved_fields import Backdrop
from rules.underhive.battle.state import events
from rules.underhive.battle.state.records import Battle, Battlefield, Combatant
from rules.underhive.wounds import Result

# More than this of moves, or of attacks that did no harm, would bury the rest.
MOST_MOVES, MOST_HARMLESS, MOST_HARMFUL, MOST_BLASTS = 12, 4, 10, 3


def combatants_of(ctx: Context, battle: Battle) -> Sequence[Combatant]:
    if battle.over and (battlefield := ctx.find(Battlefield, battle.battlefield)):
        return battlefield.last_seen
    return ctx.under(Combatant, battle.id)


def picture(ctx: Context, battle: Battle, *, public: bool = False) -> FieldPicture | None:
    """Return the whole field as the caller may see it, or as everyone may."""
    battlefield = ctx.find(Battlefield, battle.battlefield)
    if battlefield is None:
        return None
    combatants = combatants_of(ctx, battle)
    labels, backdrop = fighters.tags(ctx, combatants), ctx.find(Backdrop, battlefield.backdrop)
    return FieldPicture(
        field=battlefield.field,
        river=battle.river,
        title="The end" if battle.over else f"Round {battle.round}",
        sides=tuple(ctx.named(side) or "" for side in battle.sides),
        tokens=tuple(
            fighters.token(ctx, battle, it, labels[it.id], it.at)
            for it in combatants
            if it.at and it.present and (battle.over or not it.hidden or (not public and is_visible(ctx, it)))
        ),
        fumes=tuple(tracking.fume(cloud.at, clouds.mode_of(ctx, cloud)) for cloud in battle.clouds),
        markers=tuple(Marker(it.at, it.kind, it.taken_by is not None) for it in battle.objectives if it.at),
        trails=(),
        theme=battlefield.field.place or PLAIN[battlefield.id % len(PLAIN)],
        backdrop=backdrop.image if backdrop else "",
    )


def action_picture(ctx: Context, battle: Battle) -> FieldPicture | None:
    """Return the picture for a public post: what has just happened in the open, and the ground round it."""
    if (whole_field := picture(ctx, battle, public=True)) is None:
        return None
    history = [each.event for each in ctx.events if each.audience is None and each.scene == battle.scene]
    tracker = tracking.Tracker(ctx.catalogue, battle, combatants_of(ctx, battle), (), history)
    rounds = [at for at, event in enumerate(history) if isinstance(event, events.RoundBegan)]
    for at, event in enumerate(history):
        # Of a long run of automatic turns, only the last whole round and what followed it are drawn.
        if at in rounds[:-1]:
            tracker.take_activity()
        tracker.follow(event)
    activity = tracker.take_activity()
    harmful = [it for it in activity.attacks if (it.result or 0) >= Result.WOUNDED]
    harmless = [it for it in activity.attacks if it not in harmful]
    return replace(
        whole_field,
        trails=tuple(activity.trails[-MOST_MOVES:]),
        attacks=(*harmless[-MOST_HARMLESS:], *harmful[-MOST_HARMFUL:]),
        blasts=tuple(activity.blasts[-MOST_BLASTS:]),
        close=True,
    )
