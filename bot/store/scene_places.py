"""Where the open scenes of stories are played."""

from sqlalchemy import Text, select
from sqlalchemy.ext.asyncio import AsyncEngine

from bot.store.connections import run
from bot.store.models import campaigns, facts, places
from rules.scenes import StoryScene


async def channels_with_scenes(engine: AsyncEngine) -> set[int]:
    """Return the channel of each open scene's status post."""
    scene = (facts.c.campaign_id == places.c.campaign_id) & (places.c.key == "scene:" + facts.c.id.cast(Text))
    query = (
        select(places.c.board_channel)
        .join_from(places, facts, scene)
        .join(campaigns, campaigns.c.id == places.c.campaign_id)
        .where(
            facts.c.kind == StoryScene.stored_tag, ~facts.c.state["closed"].as_boolean(), ~campaigns.c.ended
        )
    )
    return {channel for (channel,) in await run(engine, query) if channel}
