"""Discord's faults."""

import asyncio

from sqlalchemy import text

from bot.store.context import thread_lane
from bot.store.outbox import Outbox
from bot.store.posts import Post
from tests.loopback import DEFERRED, FORUM, Refusal, text_of
from tests.loopback.rules import REQUIRE_TAG
from tests.process.tables import eventually, marker


def fail(discord, ending, *refusal, stored=False, times=1):
    """Make the next calls to a path fail, before or after Discord has acted on them."""
    left, others = [times], discord.api.intercept or (lambda request, answer: answer(request))

    async def intercept(request, answer):
        if request.method == "GET" or not request.path.endswith(ending) or not left[0]:
            return await others(request, answer)
        left[0] -= 1
        if stored:
            await answer(request)
        raise Refusal(*refusal)

    discord.api.intercept = intercept


async def roll_unanswered(table, reason):
    """Roll with a token that has expired, so that the result has to go through the outbox."""
    rolling = asyncio.create_task(table.roll(reason))
    await asyncio.sleep(0)
    [*table.discord.replies.values()][-1].began -= 3
    rolling.cancel()


async def queue(table, *posts):
    """Leave posts for the sender to find by itself."""
    await Outbox(table.engine.execution_options(isolation_level="AUTOCOMMIT")).add(table.id, *posts)


async def extend(table):
    """Do something at home whose result belongs in the turn's thread."""
    reply = await table.run(table.gm, "gm extend", hours=1)
    ((number,),) = await table.query(
        "SELECT number FROM journal WHERE cause = :cause", cause=reply.event["id"]
    )
    return reply, f"entry {number}"


async def test_a_5xx_before_or_after_the_post_was_stored_leaves_one_copy_in_order(host, discord):
    async def play(stored):
        table = await host.table()
        thread = await table.first_turn()
        fail(discord, f"{thread['id']}/messages", 502, 0, "Bad gateway", stored=stored)
        (_, one), (_, two) = await extend(table), await extend(table)
        await table.settled()
        assert all(map(str.endswith, map(text_of, discord.history(thread)[-2:]), (one, two)))
        assert len(table.posts(one, thread)) == 1

    await asyncio.gather(play(False), play(True))


async def test_a_receipt_waits_for_an_attempt_that_is_under_way_and_says_that_it_failed(table, discord):
    thread, tried = await table.first_turn(), asyncio.Event()

    async def fail_once_the_gm_has_acted(request, answer):
        if request.method != "POST" or not request.path.endswith(f"{thread['id']}/messages"):
            return await answer(request)
        tried.set()
        await eventually(lambda: table.query("SELECT id FROM outbox WHERE campaign_id = :id OFFSET 1"))
        await asyncio.sleep(0.2)
        raise Refusal(502, 0, "Bad gateway")

    discord.api.intercept = fail_once_the_gm_has_acted
    ((lane,),) = await table.query("SELECT key FROM places WHERE channel = :at", at=int(thread["id"]))
    await queue(table, Post(lane, "News", "-# entry 1", []))
    await tried.wait()
    reply, entry = await extend(table)
    assert "held up" in reply.text
    discord.api.intercept = None
    await table.settled()
    assert len(table.posts(entry, thread)) == 1


async def test_a_5xx_after_a_thread_was_opened_opens_no_second(host, discord):
    async def play(**options):
        table = await host.table(**options)
        fail(discord, f"{table.place['id']}/threads", 502, 0, "Bad gateway", stored=True)
        thread = await table.first_turn()
        assert len(discord.history(thread)) == 2

    await asyncio.gather(play(), play(type=FORUM))


async def test_a_5xx_after_a_reply_was_stored_leaves_one_copy(table, discord):
    fail(discord, "/callback", 500, 0, "Internal error", stored=True)
    await table.roll("once")
    await table.settled()
    assert len(table.posts("once")) == 1


async def test_a_rate_limited_thread_holds_up_no_other(table, discord, host):
    thread = await table.first_turn()
    fail(discord, f"{thread['id']}/messages", 429, 0, "You are being rate limited.", 2.5)
    slow = asyncio.create_task(extend(table))
    await discord.until(lambda: "Retrying in 2.5" in host.run.output)
    await roll_unanswered(table, "meanwhile")
    await discord.until(lambda: table.posts("meanwhile"))
    assert len(discord.history(thread)) == 2
    _, entry = await slow
    await table.settled()
    assert len(table.posts(entry, thread)) == 1


async def test_a_repeated_interaction_rolls_once(table, discord):
    reply = await table.roll("once")
    await discord.gateway.dispatch("INTERACTION_CREATE", reply.event)
    await table.roll("after")
    assert len(table.posts("once")) == 1
    assert len(await table.events("DiceRolled")) == 2


async def test_a_command_typed_while_the_gateway_was_down_is_served_when_it_resumes(table, discord):
    identifies = discord.gateway.identifies
    await discord.gateway.disconnect(4000)
    await table.roll("in the gap")
    assert len(table.posts("in the gap")) == 1
    assert discord.gateway.identifies == identifies


async def test_a_slow_command_is_deferred_in_private_and_posted_even_once_its_token_has_expired(
    table, discord
):
    await discord.deny(table.place, "read_message_history")
    async with table.engine.begin() as connection:
        await connection.execute(text("SELECT FROM campaigns WHERE id = :id FOR UPDATE"), {"id": table.id})
        rolls = (
            discord.slash(table.mara, table.here, "roll", dice="d6", reason=why)
            for why in ("sluggish", "tardy")
        )
        reply, expired = await asyncio.gather(*rolls)
        expired.began -= discord.rules.token_seconds
    await discord.until(lambda: table.posts("sluggish") and table.posts("tardy"))
    assert (reply.type, reply.ephemeral) == (DEFERRED, True)
    await discord.until(lambda: reply.message["id"] not in discord.messages[table.here["id"]])
    assert len(table.posts("sluggish")) == len(table.posts("tardy")) == 1


async def test_a_command_in_a_thread_whose_opening_is_in_doubt_is_part_of_its_scene(host, discord):
    async def play(kind):
        table = await host.table(type=kind)
        await table.muster()
        fail(discord, f"{table.place['id']}/threads", 502, 0, "Bad gateway", stored=True)
        await table.run(table.gm, "scene", name="The pumps")
        (table.here,) = await discord.until(lambda: table.threads("The pumps"))
        await table.run(table.mara, "say", words="Too soon")
        await table.settled()
        (thread,) = table.threads("The pumps")
        *opening, last = map(text_of, discord.history(thread))
        assert opening
        assert "Too soon" in last
        latest = "SELECT scenes FROM journal WHERE campaign_id = :id ORDER BY seq DESC LIMIT 1"
        (((scene,),),) = await table.query(latest)
        assert scene.startswith("scene:")

    await asyncio.gather(play(0), play(FORUM))


async def test_a_backlog_is_sent_within_the_global_rate_limit(table, discord, monkeypatch):
    monkeypatch.setattr(discord.rates, "kept", True)
    sides = [discord.add_thread(table.place, "Aside") for _ in range(70)]
    posts = [Post(thread_lane(int(side["id"])), "News", "-# entry 1", []) for side in sides]
    await queue(table, *posts)
    await table.settled()
    assert [len(discord.history(side)) for side in sides] == [1] * 70
    assert discord.rates.throttled == 0


async def test_without_attach_files_a_post_goes_without_its_picture(table, discord):
    await table.muster()
    await discord.deny(table.place, "attach_files")
    await table.run(table.gm, "battle start", name="The sump", field="random")
    await table.settled()
    (thread,) = table.threads("The sump")
    calls = discord.api.calls("POST", f"{thread['id']}/messages")
    refused = [each["content"] for each in calls if each.get("attachments")]
    assert refused
    assert set(refused) <= {each["content"] for each in calls if not each.get("attachments")}
    assert not table.posts("moved here")


async def test_without_embed_links_a_card_goes_once_as_its_whole_text(table, discord):
    await table.muster()
    await discord.deny(table.place, "embed_links")
    discord.rules.nonce_seconds = 0
    fail(discord, "/messages", 502, 0, "Bad gateway", stored=True, times=6)
    await table.run(table.gm, "battle start", name="The sump")
    await table.settled()
    (thread,) = table.threads("The sump")
    status, opening = discord.history(thread)
    assert not opening["embeds"]
    assert "Initiative:" in opening["content"]
    assert marker(opening)
    assert "Round 1" in status["content"]
    assert status["pinned"]


async def test_a_required_forum_tag_is_applied(host, discord):
    tag = {"id": "7", "name": "Game", "moderated": False, "emoji_id": None, "emoji_name": None}
    table = await host.table(type=FORUM, flags=REQUIRE_TAG, available_tags=[tag])
    await table.first_turn()
    assert discord.api.calls("POST", f"{table.place['id']}/threads")[0]["applied_tags"] == ["7"]


async def test_automod_blocks_words_but_not_the_game(table, discord):
    await table.muster()
    discord.rules.automod = ["heresy"]
    await table.roll("heresy")
    await table.run(table.gm, "battle start", name="The heresy")
    await table.settled()
    assert len(table.posts("would not take this post")) == 1
    discord.rules.automod = []
    assert "heresy" in (await table.run(table.gm, "log")).text
    (thread,) = table.threads("Battle #")
    assert discord.history(thread)


async def test_an_archived_thread_gets_its_post_and_its_status(table, discord):
    thread = await table.first_turn()
    status = discord.history(thread)[0]
    before = text_of(status)
    fail(discord, f"/messages/{status['id']}", 400, 50083, "Thread is archived")
    thread["thread_metadata"]["archived"] = True
    _, entry = await extend(table)
    await discord.until(lambda: text_of(status) not in before)
    assert len(table.posts(entry, thread)) == 1


async def test_a_post_for_a_locked_thread_moves_home_and_the_gm_is_told(table, discord):
    thread = await table.first_turn()
    thread["thread_metadata"]["locked"] = True
    await discord.deny(table.place, "manage_threads")
    _, entry = await extend(table)
    await table.settled()
    moved, notice = discord.history(table.home)[-2:]
    assert text_of(moved).endswith(entry)
    assert f"<@{table.gm['id']}>" in notice["content"]
    assert "locked" in notice["content"]
    assert "give Hivepost Manage Threads" in (await table.run(table.gm, "campaign check")).text


async def test_a_deleted_thread_is_opened_again_with_its_status_post(host, discord):
    table = await host.table(type=FORUM)
    await discord.delete(await table.first_turn())
    _, entry = await extend(table)
    (table.here,) = table.threads("Turn 1")
    await discord.until(
        lambda: table.posts("was deleted") and any(each["components"] for each in table.posts(""))
    )
    assert len(table.posts(entry)) == 1


async def test_lost_permissions_hold_posts_until_the_gm_mends_them(table, discord, host):
    await discord.deny(table.place, "send_messages")
    await roll_unanswered(table, "first")
    (letter,) = await discord.until(lambda: discord.history(discord.inbox(table.gm)))
    assert "/campaign check" in letter["content"]
    assert "held up" in (await table.roll("second")).text
    assert "Only a GM" in (await table.run(table.mara, "campaign check")).text
    report = (await table.run(table.gm, "campaign check")).text
    assert "Send Messages" in report
    assert "2 posts held up" in report

    doctor = await host.start("doctor")
    assert await doctor.status() == 1
    for words in ("Postgres 18", "knows it as Hivepost", "2 posts held up, in 1 campaign", "Send Messages"):
        assert words in doctor.output

    await discord.deny(table.place)
    assert "All is well" in (await table.run(table.gm, "campaign check")).text
    await table.settled()
    assert [text_of(each).split("· ")[-1].split()[0] for each in table.posts("rolls")] == ["first", "second"]
    assert len(discord.history(discord.inbox(table.gm))) == 1


async def test_a_post_in_doubt_waits_while_history_cant_be_read(table, discord):
    thread = await table.first_turn()
    await discord.deny(table.place, "read_message_history")
    fail(discord, f"{thread['id']}/messages", 503, 0, "Unavailable", stored=True)
    _, entry = await extend(table)
    (letter,) = await discord.until(lambda: discord.history(discord.inbox(table.gm)))
    assert "Read Message History" in letter["content"]
    await discord.deny(table.place)
    assert "All is well" in (await table.run(table.gm, "campaign check")).text
    assert len(table.posts(entry, thread)) == 1


async def test_a_post_in_doubt_is_not_sent_elsewhere_when_its_thread_is_then_hidden(table, discord):
    thread = await table.first_turn()

    async def lose_the_answer_and_hide_the_thread(request, answer):
        if not request.path.endswith(f"{thread['id']}/messages"):
            return await answer(request)
        if request.method == "GET":
            raise Refusal(403, 50001, "Missing Access")
        await answer(request)
        raise Refusal(503, 0, "Unavailable")

    discord.api.intercept = lose_the_answer_and_hide_the_thread
    _, entry = await extend(table)
    (letter,) = await discord.until(lambda: discord.history(discord.inbox(table.gm)))
    assert "View Channel" in letter["content"]
    discord.api.intercept = None
    await table.run(table.gm, "campaign check")
    await table.settled()
    assert (len(table.posts(entry, thread)), len(table.posts(entry, table.home))) == (1, 0)


async def test_a_deleted_home_is_replaced_by_linking_another(table, discord):
    thread = await table.first_turn()
    await discord.delete(thread)
    await discord.delete(table.place)
    table.here = discord.add_channel("new home")
    (letter,) = await discord.until(lambda: discord.history(discord.inbox(table.gm)))
    assert "/campaign link" in letter["content"]
    await table.run(table.gm, "campaign link", name=f"Falls {table.place['id']}", home=True)
    await table.settled()
    assert "".join(map(text_of, discord.history(table.here))).count("has been deleted") == 1
