import asyncio
import re
import signal

import psutil

from tests.loopback import BOT, DEFERRED, TOKEN


async def roll(discord, dice):
    reply = await discord.slash(discord.add_user("Mara"), discord.add_channel("table"), "roll", dice=dice)
    assert reply.type != DEFERRED
    return reply


def is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


async def test_it_prints_an_invite_answers_a_roll_and_stops_cleanly(hivepost, discord, data_folder):
    run = await hivepost()
    await run.says("Ready as Hivepost")
    invite = re.search(r"https://discord.com/oauth2/authorize\S+", run.output).group()
    assert f"client_id={BOT}" in invite
    assert "scope=bot+applications.commands" in invite
    assert "permissions=2252195487665152" in invite

    reply = await roll(discord, "2d6")
    assert "2d6" in reply.text
    assert not reply.ephemeral
    totals = re.findall(r"\b70\d\d\b", (await roll(discord, "2d6+7000")).text)
    assert any(7002 <= int(total) <= 7012 for total in totals)

    doctor = await hivepost("doctor")
    assert await doctor.status() == 0
    assert "No fault found" in doctor.output

    servers = psutil.Process(run.process.pid).children(recursive=True)
    assert psutil.CONN_LISTEN not in {
        each.status for each in psutil.Process(run.process.pid).net_connections()
    }
    assert "postgres" in {process.name() for process in servers}
    assert await run.stop() == 0
    assert not any(map(is_alive, servers))
    assert "database system is shut down" in (data_folder / "postgres.log").read_text()
    assert not re.search(f"WARNING|ERROR|Traceback|{TOKEN}", run.output)


async def test_a_stop_waits_for_a_reply_that_is_on_its_way(hivepost, discord, external, data_folder):
    run = await hivepost(DATABASE_URL=external + "&sslmode=disable")
    await run.connected()
    waited = []

    async def stop_meanwhile(request, answer):
        response = await answer(request)
        run.process.send_signal(signal.SIGINT)
        await asyncio.sleep(0.5)
        waited.append(request.transport is not None)
        return response

    discord.api.intercept = stop_meanwhile
    await roll(discord, "d6")
    assert await run.status() == 0
    assert waited == [True]
    assert not (data_folder / "postgres").exists()


async def test_a_bot_that_is_running_out_of_sessions_waits_before_taking_one(hivepost, discord, external):
    discord.gateway.session_limit |= {"remaining": 50, "reset_after": 3_600_000}
    run = await hivepost(DATABASE_URL=external)
    await run.says("Waiting 3600 seconds")
    assert await run.stop() == 0
    assert discord.gateway.identifies == 0
