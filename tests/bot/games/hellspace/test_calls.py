import pytest

from rules.play import DAY

NOUVEAU = "Tech-Enhanced Bodyguard (3), Server of the Unified Godmachines(2), Clean Freak (2)"


@pytest.fixture
async def made(gm, mara, rig):
    await gm.run("campaign create", name="The Ark", system="hellspace")
    return await mara.run("hellspace create", name="Nouveau", ideology="Server", tags=NOUVEAU)


async def test_a_call_is_answered_by_name_and_never_by_another_risk(made, gm, mara):
    for risk in ("Hold the airlock", "Calm the crowd"):
        await gm.run("hellspace call", characters="Nouveau", risk=risk)
    todo = (await mara.run("todo")).private
    assert "Hold the airlock" in todo
    assert "Calm the crowd" in todo
    other = await mara.run("hellspace challenge", tag="Clean", risk="Pick a pocket")
    assert "has yet to face Hold the airlock; Calm the crowd" in other.public
    await mara.run("hellspace challenge", tag="Clean", risk="calm the crowd")
    assert "Hold the airlock" in (await mara.run("hellspace challenge", tag="Clean")).public


async def test_a_call_that_was_stored_with_its_risk_on_the_sheet_still_works(stage, engine, made, gm, mara):
    for risk in ("Hold the airlock", "Calm the crowd"):
        await gm.run("hellspace call", characters="Nouveau", risk=risk)
    as_it_was_stored = [
        """UPDATE sheets SET state = jsonb_set(state, '{calls}', (
            SELECT jsonb_agg(jsonb_build_object('choice', c.id, 'risk', f.state->'reason'))
            FROM choices c JOIN facts f ON f.id = (c.state->'question'->>'call')::int))""",
        "UPDATE choices SET state = state #- '{question,call}'",
        "DELETE FROM facts WHERE kind = 'TestCall'",
    ]
    async with engine.begin() as connection:
        for statement in as_it_was_stored:
            await connection.exec_driver_sql(statement)
    await stage.restart()
    assert "Calm the crowd" in (await mara.press("Clean Freak")).public
    assert "Hold the airlock" in (await stage.wait(2 * DAY)).public
