import socket

import pytest

from bot.store.embedded import postgres


@pytest.fixture
def closed_port():
    """A port that is ours, and that nothing listens on."""
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        yield reserved.getsockname()[1]


async def test_with_no_token_it_says_where_to_get_one(hivepost, data_folder):
    line = await (await hivepost(DISCORD_TOKEN="")).refusal()
    assert "DISCORD_TOKEN isn't set" in line
    assert "https://discord.com/developers/applications" in line
    assert not data_folder.exists()


async def test_a_bad_token_is_named_but_not_shown(hivepost, external):
    line = await (await hivepost(DISCORD_TOKEN="stale.secret", DATABASE_URL=external)).refusal()
    assert "Discord refused DISCORD_TOKEN" in line
    assert "stale.secret" not in line


async def test_a_token_that_is_reset_under_a_running_bot_stops_it(hivepost, discord, external):
    run = await hivepost(DATABASE_URL=external)
    await run.connected()
    await discord.gateway.disconnect(4004)
    assert await run.status() == 1
    assert "Discord refused DISCORD_TOKEN" in run.output.splitlines()[-1]


async def test_an_unreachable_database_is_named_without_its_password(hivepost, closed_port):
    run = await hivepost(DATABASE_URL=f"postgres://gm:hunter2@127.0.0.1:{closed_port}/hive")
    line = await run.refusal()
    assert f"Can't reach the database hive at 127.0.0.1:{closed_port}" in line
    assert "hunter2" not in line


async def test_an_unreachable_api_gets_one_line(hivepost, external, closed_port):
    run = await hivepost(DATABASE_URL=external, DISCORD_API_URL=f"http://127.0.0.1:{closed_port}/api/v10")
    assert "Can't log in to Discord" in await run.refusal()


async def test_an_unreachable_gateway_is_named(hivepost, external, closed_port):
    run = await hivepost(DATABASE_URL=external, DISCORD_GATEWAY_URL=f"ws://127.0.0.1:{closed_port}")
    assert await run.status() == 1
    assert "Can't reach Discord's gateway" in run.output.splitlines()[-1]


async def test_a_second_copy_on_the_same_folder_is_refused(hivepost, data_folder):
    async with postgres(data_folder):
        line = await (await hivepost()).refusal()
    assert f"Another Hivepost is already using {data_folder}" in line


async def test_a_folder_that_the_locale_cannot_spell_gets_one_line(hivepost, tmp_path):
    (tmp_path / ".env").write_text("HIVEPOST_DATA_DIR=données", "utf-8")
    run = await hivepost(HIVEPOST_DATA_DIR="", LC_ALL="C", PYTHONUTF8="0")
    assert "LANG=C.UTF-8" in await run.refusal()
