from tests.process.crashes import crash


async def test_nothing_is_lost_or_doubled_when_the_bot_and_postgres_are_killed(tmp_path):
    tally = await crash(3, 1, tmp_path)
    assert tally["postgres"] == tally["bot"] == tally["both"] == 1
    assert min(tally["rolls"], tally["posts"]) > 10
    assert tally["personas"]
