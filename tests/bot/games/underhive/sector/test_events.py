import pytest

from rules.underhive.catalogue import standard
from tests.bot.games.underhive.sector.table import advance, attachment, choices
from tests.support import exports

NAMES = [card.name for card in standard().events.values()]


@pytest.fixture
def campaign(with_events, campaign):
    return campaign


def previewed(seen):
    return seen.private.partition("Next: ")[2].partition("\n")[0]


async def next_turn(stage, gm, number):
    opening = await advance(gm, 4)
    stage.here = stage.thread(f"Turn {number}")
    return opening


async def test_the_gm_previews_vetoes_and_swaps_the_next_event_in_private(sector, stage, gm, mara):
    first = previewed(await gm.run("sector events"))
    vetoed = await gm.press("Veto")
    assert first in NAMES
    assert previewed(vetoed) not in ("", first)
    assert first not in choices(vetoed, "Swap it for…")
    swapped = await gm.run("sector events", next="fire sale")
    assert previewed(swapped) == "Fire sale"
    assert vetoed.public + swapped.public == ""
    assert "Next" not in (await mara.run("sector events")).private
    await gm.run("gm undo")
    await gm.press("Undo it")
    assert previewed(await gm.run("sector events")) == previewed(vetoed)


async def test_a_prize_is_announced_mapped_and_won_by_suggested_orders(sector, stage, gm, mara, theo, ines):
    await gm.run("sector events", next="The fallen lift")
    opening = await next_turn(stage, gm, 2)
    spot = opening.partition("nine miles into ")[2].partition(",")[0]
    assert f"end the turn as the only gang in {spot}, for 120 credits" in opening
    assert f"120 cr at {spot}" in attachment(await mara.run("map", hex=spot))["description"]
    going = []
    for seat in (mara, theo, ines):
        assert "The fallen lift" in (await seat.run("orders")).private
        if not going and f" {spot}**" in (await seat.press("Suggest orders")).private:
            going.append(seat)
        else:
            await seat.run("orders", task="stay")
    assert "wins an objective.** The fallen lift pays 120 credits" in await next_turn(stage, gm, 3)
    assert "Objectives won" in (await mara.run("sector events")).private


async def test_a_recap_has_the_event_and_my_arrested_fighter(ready, gm, mara):
    await gm.run("sector events", next="Curfew")
    await gm.run("gm advance")
    mine, _, others = (await mara.run("recap")).private.partition("Other news")
    assert mine.count("is held in the cells") == 1
    assert "Curfew" in others


async def test_a_gm_who_plays_gets_no_preview_and_chooses_in_public(sector, gm, mara):
    await gm.run("campaign gm", player=mara)
    assert "no preview" in (await mara.run("sector events")).private
    assert "chooses the next event: Embargo" in (await mara.run("sector events", next="Embargo")).public


async def test_events_can_be_turned_off_and_on(sector, stage, gm):
    assert "no next event" in (await gm.run("sector events", next="Embargo", deck="off")).private
    await gm.run("sector events", next="Embargo")
    assert "turns events off" in (await gm.run("sector events", deck="off")).public
    assert "Embargo" not in await next_turn(stage, gm, 2)
    await gm.run("sector events")
    assert "turns events on" in (await gm.press("Turn events on")).public
    name = previewed(await gm.run("sector events"))
    assert f"**{name}.**" in await next_turn(stage, gm, 3)


async def test_a_campaign_with_no_map_has_events_too(campaign, gm, mara):
    await mara.run("gang create", name="Roses", hired=True)
    assert "needs a map" in (await gm.run("sector events", next="Hive quake")).private
    opening = (await gm.run("gm advance")).public
    assert any(f"**{name}.**" in opening for name in NAMES)


async def test_an_export_keeps_the_running_event_and_the_next(sector, stage, gm):
    await gm.run("sector events", next="Guilder caravan")
    await next_turn(stage, gm, 2)
    before = (await gm.run("sector events")).private
    file = exports.attachment(stage, await gm.run("campaign export"))
    await gm.run("campaign delete", confirm="Dust Falls")
    stage.here = stage.channel
    await gm.run("campaign import", file=file)
    assert "Guilder caravan" in before
    assert (await gm.run("sector events")).private == before


async def test_an_event_can_be_looked_up(campaign, mara):
    assert (
        "beat the Flamingos, for 150 credits"
        in (await mara.run("rules", topic="The Flamingos collect")).private
    )
