from collections import Counter

import pytest

from tests.random_play.openings import OPENINGS
from tests.random_play.running import play


@pytest.mark.parametrize("seed", range(len(OPENINGS)), ids=OPENINGS)
async def test_random_play_breaks_nothing_and_can_be_ended(with_events, with_seasons, engine, seed):
    outcomes = Counter()
    await play(engine, seed, 25, outcomes)
    assert outcomes["served"] > outcomes["refused"]
