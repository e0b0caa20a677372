"""Discord's limits on threads, its installs and kinds of channel, and slow uploads."""

import asyncio

import pytest

from tests.loopback import DEFERRED, FORUM, NotOffered, Refusal
from tests.loopback.guild import DIRECT, MEDIA, NEWS, NEWS_THREAD

THREADS = r"POST /channels/\d+/threads"


async def start_battle(table, name, **options):
    return await table.run(table.gm, "battle start", name=name, **options)


async def test_a_spent_bucket_of_threads_holds_up_only_the_next_thread_and_says_so(
    host, discord, monkeypatch
):
    table, other = await host.table(), await host.table()
    monkeypatch.setattr(discord.rates, "kept", True)
    monkeypatch.setitem(discord.rates.buckets, THREADS, ("threads", 1, 300))
    throttled = discord.rates.throttled
    await table.first_turn()
    assert "Discord limits" in (await start_battle(table, "The sump")).text
    assert "Discord limits" in (await table.run(table.gm, "campaign check")).text
    assert not (await table.roll("meanwhile")).ephemeral
    assert await other.first_turn()
    assert len(discord.api.calls("POST", f"{table.place['id']}/threads")) == 1
    assert discord.rates.throttled == throttled
    await table.query("DELETE FROM outbox WHERE campaign_id = :id")


async def test_a_check_that_is_rate_limited_says_so(table, discord):
    async def limit(request, answer):
        if request.method == "GET" and request.path.endswith(table.place["id"]):
            raise Refusal(429, 0, "You are being rate limited.", 90)
        return await answer(request)

    discord.api.intercept = limit
    assert "permissions for 90 seconds" in (await table.run(table.gm, "campaign check")).text


async def test_a_server_full_of_threads_is_named_and_the_thread_opens_later(table, discord, monkeypatch):
    await table.muster()
    monkeypatch.setattr(discord.rules, "active_threads", 0)
    assert "as many active threads" in (await start_battle(table, "The sump")).text
    monkeypatch.undo()
    assert "All is well" in (await table.run(table.gm, "campaign check")).text
    assert table.threads("The sump")


async def test_an_announcement_channel_gets_its_own_kind_of_thread(host, discord):
    table = await host.table(type=NEWS)
    assert (await table.first_turn())["type"] == NEWS_THREAD


@pytest.mark.parametrize("type", [FORUM, MEDIA])
async def test_a_post_opens_without_its_picture_if_files_are_not_allowed(host, discord, type):
    table = await (await host.table(type=type)).muster()
    await discord.deny(table.place, "attach_files")
    await start_battle(table, "The sump", field="random")
    await table.settled()
    assert table.threads("The sump")
    assert not table.posts("moved here")


async def test_a_user_install_has_dice_and_odds_anywhere_and_no_campaigns(discord):
    mara = discord.add_user("Mara")
    elsewhere = discord.add_channel("no bot", guild_id=discord.new_id())
    for place in (elsewhere, discord.add_channel("", DIRECT, guild_id=None, recipients=[mara])):
        assert "2d6" in (await discord.slash(mara, place, "roll", dice="2d6")).text
        assert "averages 7.00" in (await discord.slash(mara, place, "odds dice", dice="2d6")).text
    assert {each["name"] for each in discord.commands if 1 in each.get("integration_types", ())} == {
        "roll",
        "odds",
    }
    for place in (elsewhere, discord.inbox(mara)):
        with pytest.raises(NotOffered):
            await discord.slash(mara, place, "campaign create", name="Nowhere")


async def test_a_roll_where_the_bot_has_been_removed_is_off_the_record(host, discord):
    await discord.gateway.dispatch("GUILD_CREATE", discord.describe(guild := discord.add_guild()))
    table = await host.table(guild=guild)
    await discord.gateway.dispatch("GUILD_DELETE", {"id": discord.guilds.pop()})
    assert not (await table.roll("all the same")).ephemeral
    assert not await table.events("DiceRolled")


async def test_a_server_with_the_commands_but_not_the_bot_can_start_no_campaign(table, discord):
    discord.commands_only.add(guild := discord.new_id())
    table.here = discord.add_channel("no bot", guild_id=guild)
    reply = await table.run(table.gm, "quickstart campaign")
    assert reply.ephemeral
    assert "not the bot" in reply.text
    assert not await table.query("SELECT id FROM campaigns WHERE guild = :guild", guild=int(guild))


async def test_no_campaign_starts_where_the_bot_may_not_post(table, discord):
    closed, hidden = discord.add_channel("closed"), discord.add_channel("hidden", FORUM)
    for place, permission in ((closed, "send_messages"), (hidden, "view_channel")):
        await discord.gateway.dispatch("CHANNEL_CREATE", place)
        await discord.deny(place, permission)
    table.here = closed
    for options in ({}, {"channel": hidden}):
        reply = await table.run(table.gm, "campaign create", name="Unheard", **options)
        assert "Give it View Channel and Send Messages" in reply.text
    assert not await table.query("SELECT id FROM campaigns WHERE name = 'Unheard'")


async def test_a_prefilled_form_is_served_under_its_changing_id(table, discord):
    await table.muster()
    await start_battle(table, "The sump")
    (table.here,) = table.threads("The sump")
    panel = await table.run(table.mara, "plan")
    form = await discord.click(table.mara, panel.message, "Write plans")
    assert "hide" in (await discord.submit(table.mara, form, orders="Vex: hide")).text


async def test_slow_uploads_are_answered_once_each_in_private_and_in_public(table, discord, monkeypatch):
    await table.muster()
    await table.run(table.gm, "sector create")
    await table.settled()
    monkeypatch.setattr(discord.rules, "upload_seconds", 3.2)
    before = len(discord.history(table.home))
    *private, public = await asyncio.gather(
        table.run(table.gm, "campaign export", only_log=True),
        table.run(table.theo, "chronicle"),
        table.run(table.mara, "map"),
        table.run(table.gm, "map", view="post"),
    )
    for reply in private:
        assert (reply.type, reply.ephemeral, reply.followups) == (DEFERRED, True, [])
        assert len(reply.message["attachments"]) == 1
    await table.settled()
    (post,) = discord.history(table.home)[before:]
    assert post["attachments"]
    assert public.ephemeral
    await discord.until(lambda: public.message["id"] not in discord.messages[table.home["id"]])
