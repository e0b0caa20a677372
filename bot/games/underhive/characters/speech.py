"""Who speaks, when a player doesn't say."""

from bot.features.registry import SpeakerSource
from bot.games.underhive import lookup
from bot.store.context import CampaignContext
from rules.underhive.battle.state.records import Battle
from rules.underhive.records import Fighter


def _speaker(ctx: CampaignContext, name: str | None) -> Fighter:
    """Return the fighter named, or else the caller's whose turn it is, or else her character."""
    in_battle = (each for each in lookup.my_fighters(ctx) if each.battle)
    up = (each.id for each in in_battle if each.id in ctx.get(Battle, each.battle).up)
    return lookup.own_fighter(ctx, name or next(up, None), public=True)


SPEAKERS = SpeakerSource(_speaker, lambda ctx: [each.name for each in lookup.my_fighters(ctx)])
