"""The bot's client, in this process, while Discord refuses its commands or turns its host away."""

import asyncio
import time

import discord as library
import pytest
from aiohttp import web

from bot.app import create_bot
from bot.delivery import command_sync
from bot.delivery.answer import Answer
from bot.delivery.endpoints import point_at
from bot.demo.simulator import NOWHERE
from bot.features.exports.views import DataFile
from bot.features.help.views import ShowHelp
from bot.host.login import log_in
from bot.ui.messages import Button, Message
from tests.loopback import GUILD, TOKEN, Refusal
from tests.loopback.api import DEFERRED_UPDATE
from tests.loopback.guild import TO_SERVER


@pytest.fixture
async def bot(discord, engine):
    point_at(*discord.urls)
    async with create_bot(engine) as bot:
        yield bot
    point_at(*NOWHERE)


def refuse_once(discord, method, refusal):
    """Return a list of the times of the calls with this method. The first gets an error or a response."""
    times = []

    async def intercept(request, answer):
        if request.method == method:
            times.append(time.monotonic())
        if request.method != method or len(times) > 1:
            return await answer(request)
        if isinstance(refusal, Refusal):
            raise refusal
        return refusal

    discord.api.intercept = intercept
    return times


def ban(seconds):
    return web.Response(status=429, text="error code: 1015", headers={"Retry-After": str(seconds)})


@pytest.mark.parametrize(
    ("refusal", "cause"),
    [
        (Refusal(429, 0, "You are being rate limited.", 3600), "limits how often"),
        (Refusal(400, 30034, "Max number of daily application command creates"), "200 new commands a day"),
    ],
)
async def test_a_refused_sync_says_why_and_the_start_goes_on(bot, discord, caplog, refusal, cause):
    refuse_once(discord, "PUT", refusal)
    await asyncio.wait_for(log_in(bot, TOKEN), 10)
    assert cause in await bot.commands.trouble()
    assert cause in caplog.text
    assert "again in 3600 seconds" in caplog.text


async def test_a_sync_is_tried_again_until_it_holds_and_then_not_repeated(bot, discord, monkeypatch):
    monkeypatch.setattr(command_sync, "_FIRST_WAIT", 0.05)
    await log_in(bot, TOKEN)
    calls = refuse_once(discord, "PUT", Refusal(503, 0, "Unavailable"))
    commands = [{"name": "hero", "description": "A small game"}]
    await bot.commands.send(commands, int(GUILD))
    assert f"server {GUILD}" in await bot.commands.trouble(int(GUILD))
    assert await bot.commands.trouble() is None
    await discord.until(lambda: not bot.commands.is_retrying(int(GUILD)))
    assert await bot.commands.trouble(int(GUILD)) is None
    await bot.commands.send(commands, int(GUILD))
    assert ([each["name"] for each in discord.guild_commands[GUILD]], len(calls)) == (["hero"], 2)


async def test_an_application_with_user_installs_off_is_sent_none(bot, discord):
    discord.installs = [TO_SERVER]
    await log_in(bot, TOKEN)
    assert {tuple(each["integration_types"]) for each in discord.commands} == {(TO_SERVER,)}


async def test_a_ban_stops_every_call_for_as_long_as_it_says_and_is_logged(bot, discord, caplog):
    await log_in(bot, TOKEN)
    calls = refuse_once(discord, "POST", ban(3600))
    for name in ("one", "another"):
        with pytest.raises(library.RateLimited) as refused:
            await bot.get_partial_messageable(int(discord.add_channel(name)["id"])).send("News")
        assert refused.value.retry_after == pytest.approx(3600, abs=60)
    assert len(calls) == 1
    assert caplog.text.count("Posts wait for 3600 seconds") == 1


async def test_a_long_429_on_one_route_leaves_other_channels_alone(bot, discord):
    await log_in(bot, TOKEN)
    calls = refuse_once(discord, "POST", Refusal(429, 0, "You are being rate limited.", 300))
    one, other = (bot.get_partial_messageable(int(discord.add_channel(name)["id"])) for name in "ab")
    for _ in range(2):
        with pytest.raises(library.RateLimited):
            await one.send("News")
    assert (await other.send("News")).content == "News"
    assert len(calls) == 2


async def test_a_ban_at_login_is_sat_out(bot, discord, caplog):
    calls = refuse_once(discord, "GET", ban(0.2))
    await log_in(bot, TOKEN)
    assert calls[1] - calls[0] >= 0.2
    assert "no login" in caplog.text
    assert discord.commands


async def test_a_large_file_for_a_panel_is_sent_only_after_a_deferral(bot, discord):
    mara, channel = discord.add_user("Mara"), discord.add_channel("table")

    async def on_interaction(interaction):
        if interaction.message:
            await Answer(interaction).private(0, Message("Here", upload=DataFile("big.json", bytes(1 << 20))))
        else:
            await Answer(interaction).private(1, Message("Panel", [Button("Fetch", ShowHelp())]))

    bot.on_interaction = on_interaction
    await log_in(bot, TOKEN)
    listening = asyncio.create_task(bot.connect())
    await discord.until(lambda: discord.gateway.connected)
    bot.tree.interaction_check = lambda _: asyncio.sleep(0, False)
    panel = await discord.slash(mara, channel, "help")
    reply = await discord.click(mara, panel.message, "Fetch")
    await discord.until(lambda: panel.text == "Here")
    assert (reply.type, len(panel.message["attachments"])) == (DEFERRED_UPDATE, 1)
    assert not any(each.get("data", {}).get("attachments") for each in discord.api.calls("POST", "/callback"))
    await bot.close()
    await listening
