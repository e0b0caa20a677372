from benchmarks import pace


async def test_a_plan_that_ends_in_advance_sees_a_battle_in_tunnels_through_at_two_visits_a_round():
    tally = await pace.fight(pace.ThroughRules("tunnels", seed=2))
    assert (tally["stalled"], tally["unfinished"]) == (0, 0)
    assert 0 < tally["visits"] <= 2 * tally["rounds"]
