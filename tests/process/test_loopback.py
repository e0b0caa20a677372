"""The stand-in itself, against a plain discord.py client."""

import asyncio

import discord as library
import pytest
from discord import app_commands, gateway, http, ui

from bot.delivery.endpoints import point_at
from tests.loopback import DEFERRED, FORUM, TOKEN, text_of


@pytest.fixture
def scene(discord):
    return discord.add_user("Mara"), discord.add_channel("table"), discord.add_channel("games", FORUM)


@pytest.fixture
async def client(discord, scene):
    before = http.Route.BASE, str(gateway.DiscordWebSocket.DEFAULT_GATEWAY)
    point_at(*discord.urls)
    async with library.Client(intents=library.Intents(guilds=True), guild_ready_timeout=0.01) as client:
        client.tree = app_commands.CommandTree(client)
        await client.login(TOKEN)
        listening = asyncio.create_task(client.connect())
        await asyncio.wait_for(client.wait_until_ready(), 10)
        yield client
    await listening
    point_at(*before)


async def test_subcommands_get_their_options_and_autocomplete(discord, client, scene):
    mara, table, forum = scene
    gang = app_commands.Group(name="gang", description="Gangs")

    @gang.command()
    async def create(interaction, name: str, size: int, user: library.Member, home: library.ForumChannel):
        await interaction.response.send_message(f"{name} {size} {user.name} {home.name}", ephemeral=True)

    @create.autocomplete("name")
    async def suggest(interaction, typed):
        return [app_commands.Choice(name=f"{typed}ex", value="1")]

    client.tree.add_command(gang)
    await client.tree.sync()
    reply = await discord.slash(mara, table, "gang create", name="X", size=3, user=mara, home=forum)
    assert (reply.text, reply.ephemeral) == ("X 3 Mara games", True)
    assert discord.history(table) == []
    assert await discord.autocomplete(mara, table, "gang create", name="V") == [{"name": "Vex", "value": "1"}]


async def test_a_deferred_reply_is_edited_and_followed_up(discord, client, scene):
    mara, table, _ = scene

    @client.tree.command()
    async def slow(interaction):
        await interaction.response.defer(ephemeral=True)
        await interaction.edit_original_response(content="Done")
        await interaction.followup.send("And more")

    await client.tree.sync()
    reply = await discord.slash(mara, table, "slow")
    await discord.until(lambda: reply.followups)
    assert (reply.type, reply.text, reply.ephemeral) == (DEFERRED, "Done", True)
    assert [text_of(message) for message in discord.history(table)] == ["And more"]


async def test_buttons_and_selects_can_be_clicked(discord, client, scene):
    mara, table, _ = scene

    class Menu(ui.View):
        @ui.button(label="Shoot")
        async def shoot(self, interaction, button):
            await interaction.response.send_message("Bang")

        @ui.select(placeholder="Weapon", options=[library.SelectOption(label="Lasgun")])
        async def weapon(self, interaction, select):
            await interaction.response.edit_message(content=select.values[0])

    await client.get_channel(int(table["id"])).send("Your turn", view=Menu())
    (message,) = discord.history(table)
    assert (await discord.click(mara, message, "Shoot")).text == "Bang"
    await discord.click(mara, message, "Weapon", "Lasgun")
    assert text_of(message) == "Lasgun"


async def test_messages_are_kept_once_per_nonce_edited_and_deleted(client, scene):
    channel = client.get_channel(int(scene[1]["id"]))
    one, two, _, _ = [await channel.send(word, nonce=word) for word in ("one", "two", "two", "three")]
    await two.edit(content="2")
    assert [message.content async for message in channel.history()] == ["three", "2", "one"]
    await two.delete()
    assert [message.content async for message in channel.history(after=one)] == ["three"]


async def test_threads_and_forum_posts_are_opened_and_archived(discord, client, scene):
    _, table, forum = scene
    thread = await client.get_channel(int(table["id"])).create_thread(name="Battle")
    post, opening = await client.get_channel(int(forum["id"])).create_thread(name="Turn 1", content="Orders")
    await post.send("Done")
    await post.edit(archived=True)
    assert opening.id == post.id
    assert [text_of(message) for message in discord.history(*discord.threads(forum))] == ["Orders", "Done"]
    assert await thread.guild.active_threads() == [thread]
    assert [each.name async for each in post.parent.archived_threads()] == ["Turn 1"]
