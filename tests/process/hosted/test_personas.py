"""Posts in character, against webhooks that are as awkward as Discord's."""

import pytest

from tests.loopback import BOT, FORUM, Refusal, text_of


@pytest.fixture(scope="module")
async def forum(host):
    return await (await host.table(type=FORUM)).muster()


@pytest.fixture
def table(forum, discord):
    forum.here = discord.add_thread(forum.place, "A scene")
    return forum


async def say(table, words, user=None, **options):
    await table.discord.slash(user or table.mara, table.here, "say", words=words, **options)
    await table.discord.until(lambda: table.posts(words))
    await table.settled()
    return table.posts(words)


def lose_one_answer(discord, then=lambda: None):
    """Discord takes the next post of a webhook, and answers with an error."""

    async def intercept(request, answer):
        response = await answer(request)
        if request.method == "POST" and "secret" in request.match_info:
            discord.api.intercept = None
            then()
            raise Refusal(502, 0, "Bad Gateway")
        return response

    discord.api.intercept = intercept


async def test_a_forum_has_one_webhook_for_all_its_posts_and_a_reserved_name_gets_through(table, discord):
    (first,) = await say(table, "Down!")
    table.here = discord.add_thread(table.place, "Another")
    (second,) = await say(table, "Who, me?", table.gm, character="Clyde of Discord")
    assert first["author"]["username"] == "Vex"
    assert second["author"]["username"].replace("\N{HAIR SPACE}", "") == "Clyde of Discord"
    assert first["webhook_id"] == second["webhook_id"]


@pytest.mark.parametrize("deleted", [False, True])
async def test_a_post_in_doubt_is_not_sent_twice_even_if_its_webhook_is_gone(table, discord, deleted):
    await say(table, "Once.")
    lose_one_answer(discord, discord.api.webhooks.hooks.clear if deleted else lambda: None)
    assert len(await say(table, "Twice?")) == 1


async def test_a_post_that_never_arrived_is_not_taken_for_the_one_before(table, discord):
    async def refuse_once(request, answer):
        if request.method == "POST" and "secret" in request.match_info:
            discord.api.intercept = None
            raise Refusal(502, 0, "Bad Gateway")
        return await answer(request)

    await say(table, "First.")
    discord.api.intercept = refuse_once
    assert len(await say(table, "Second.")) == 1


async def test_a_deleted_webhook_is_made_again_and_a_full_channel_gets_cards(table, discord):
    webhooks = discord.api.webhooks
    await say(table, "Before.")
    webhooks.hooks.clear()
    assert (await say(table, "After."))[0]["webhook_id"] in webhooks.hooks
    webhooks.hooks.clear()
    for _ in range(15):
        webhooks.add(table.place, table.gm)
    (card,) = await say(table, "No room.")
    webhooks.hooks.clear()
    assert (card["author"]["id"], card["content"]) == (BOT, "**Vex**")


async def test_without_the_permission_it_is_a_card_that_can_be_edited_and_the_gm_is_told(table, discord):
    await discord.deny(table.place, "manage_webhooks")
    try:
        (card,) = await say(table, "Plain.")
        assert card["author"]["id"] == BOT
        await edit(table, card, "Plainer.")
        assert "Manage Webhooks" in (await table.run(table.gm, "campaign check")).text
    finally:
        await discord.deny(table.place)


async def edit(table, message, words):
    panel = await table.discord.menu(table.mara, message, "Edit or retract")
    form = await table.discord.click(table.mara, panel.message, "Edit")
    await table.discord.submit(table.mara, form, words=words)
    await table.discord.until(lambda: words in text_of(message))


async def test_a_post_in_a_thread_is_edited_and_retracted_in_place(table, discord):
    (post,) = await say(table, "Teh door.")
    await edit(table, post, "The door.")
    panel = await discord.menu(table.mara, post, "Edit or retract")
    await discord.click(table.mara, panel.message, "Retract")
    await discord.until(lambda: not discord.history(table.here))
