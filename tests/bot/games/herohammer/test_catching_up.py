"""What /recap and /todo tell a hero's player."""


async def test_a_hit_that_points_have_turned_is_no_news(gm, mara, theo, rig):
    await gm.run("hero session open")
    rig(Attack=(3, 4, 4))
    assert "hits" in (await gm.run("hero attack", character="Bandit", target="Ulla")).public
    assert "Ulla takes" in (await mara.run("recap")).private
    assert "Ulla can still turn a hit with \\+1 DCV" in (await mara.run("todo")).private
    await mara.press("1 · Spend 1 HAP")
    recap = (await theo.run("recap")).private
    assert "Bandit misses Ulla" in recap
    assert "Bandit hits" not in recap
    assert "Ulla takes" not in recap
    assert "Nothing is waiting" in (await mara.run("todo")).private


async def test_a_held_action_is_on_the_list(gm, mara):
    await gm.run("hero fight start")
    await mara.press("Act")
    await mara.press("Hold")
    assert "Ulla holds an action" in (await mara.run("todo")).private


async def test_a_secret_roll_waits_on_the_gms_list_until_it_is_read(gm, mara, theo):
    await mara.run("roll", dice="d6", reason="a plot", secret=True)
    assert "secret" not in (await theo.run("todo")).private
    assert f"Read 1 secret roll by {mara.mention}" in (await gm.run("todo")).private
    assert "a plot" in (await gm.press("1 · Read")).private
    assert (await gm.press("Mark as read")).public == ""
    assert "Nothing is waiting" in (await gm.run("todo")).private
