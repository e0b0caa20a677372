import io

import pytest
from discord import Permissions
from PIL import Image
from simcord.backend.models import Overwrite

from bot.demo.simulator import text_of
from tests.support.manual import sent_file


def photo(size=(1200, 1600), kind="JPEG"):
    exif = Image.Exif()
    exif[0x010F] = "Phone maker"
    saved = io.BytesIO()
    Image.new("RGB", size, "purple").save(saved, kind, exif=exif)
    return "model.jpg", saved.getvalue()


@pytest.fixture
async def vex(campaign, mara):
    await mara.run("character create", **{"name": "Vex", "class": "Ganger"})


async def post(seat, words, **options):
    (message,) = (await seat.run("say", words=words, **options)).messages
    return message


def notified(stage):
    """Return whom the last post of a webhook may notify."""
    calls = (each for each in stage.env.backend.http_requests if "username" in (each.json or {}))
    return list(calls)[-1].json["allowed_mentions"]


async def test_prose_is_posted_under_her_name_with_its_markdown_and_logged(vex, mara, theo):
    message = await post(mara, "*Down*, ||you fool||")
    assert (message.author_name, message.content) == ("Vex", "*Down*, ||you fool||\n-# entry 3")
    assert "**Vex** “*Down*, ||you fool||”" in (await theo.run("log")).private
    assert "not your fighter" in (await theo.run("say", words="Hm", character="Vex")).private


async def test_it_calls_players_of_this_campaign_and_nobody_else(vex, stage, gm, mara, theo):
    message = await post(gm, f"{mara.mention} {theo.mention} <@&5> @everyone @vex, @GM", character="Bo")
    assert message.content.startswith(
        f"{mara.mention} @someone @someone @\u200beveryone {mara.mention}, {gm.mention}"
    )
    assert notified(stage) == {"parse": [], "users": [str(mara.actor.id), str(gm.actor.id)]}


async def test_inline_dice_are_rolled_on_the_record_but_not_in_code(vex, rig, mara):
    rig(roll=(3, 4, 6))
    message = await post(mara, "I jump [[2d6+1 # the gap]], `[[1d6]]`, ||[[d6]]||")
    assert message.content.startswith("I jump `🎲 8`, `[[1d6]]`, ||`🎲 6`||")
    first, second = message.embeds[0]["description"].split("\n")
    assert first == "🎲 **8** = 2d6 (3, 4) + 1 · the gap"
    assert second.startswith("🎲 ||**6**")
    assert first in (await mara.run("log")).private


async def test_an_inline_roll_reads_her_sheet_but_never_a_hidden_one(vex, rig, gm, mara):
    rig(roll=(4,))
    assert (await post(mara, "I swing: [[1d6+WS]]")).content == "I swing: `🎲 7`"
    await gm.run("gm npc", **{"class": "Ganger", "name": "Grub"})
    seen = await gm.run("say", words="[[1d6+WS]]", character="Grub")
    assert "hidden sheet" in seen.private
    assert not seen.public


@pytest.mark.parametrize(
    ("words", "cause"),
    [("A *long* tale [[2q6]]", "can't be rolled"), ("[[d6]]" * 11, "up to 10 rolls")],
)
async def test_a_refusal_names_its_cause_and_hands_the_text_back(vex, mara, words, cause):
    seen = await mara.run("say", words=words)
    assert cause in seen.private
    assert f"```\n{words}\n```" in seen.private
    assert not seen.public


async def test_long_prose_is_one_whole_post_and_longer_comes_back_as_a_file(vex, stage, mara):
    await mara.run("say")
    (message,) = (await mara.fill(words="ash " * 990 + "\n\n# the end")).messages
    assert message.embeds[0]["description"] == "ash " * 989 + "ash\n\n# the end"
    await mara.run("say")
    seen = await mara.fill(words="🔥" * 2001)
    assert "up to 4,000 characters" in seen.private
    assert sent_file(stage, seen)[1].decode() == "🔥" * 2001


async def test_the_last_speaker_is_remembered_for_each_thread(vex, stage, gm, mara):
    await mara.run("character create", **{"name": "Nix", "class": "Heavy"})
    await post(mara, "Here.", character="Nix")
    await post(gm, "What'll it be?", character="Old Barkeep")
    stage.here = stage.new_thread("The bar", mara)
    stage.look("A thread opens")
    there = await post(mara, "There.", character="Vex")
    assert there.channel_id == stage.here.id
    assert [(await post(seat, "Again.")).author_name for seat in (mara, gm)] == ["Vex", "Narrator"]
    stage.here = stage.channel
    assert [(await post(seat, "Again.")).author_name for seat in (mara, gm)] == ["Nix", "Old Barkeep"]
    await gm.run("say")
    assert (await gm.fill(alias="Bo", words="Out.")).messages[0].author_name == "Bo"


async def test_only_a_gm_narrates_or_speaks_with_no_sheet(vex, gm, mara):
    assert (await gm.run("narrate", words="Dust falls.")).messages[0].author_name == "Narrator"
    assert "Only a GM" in (await mara.run("narrate", words="I win.")).private
    assert "no fighter called" in (await mara.run("say", words="I win.", character="Narrator")).private


async def test_an_edit_changes_the_words_everywhere_and_never_the_dice(vex, rig, mara, theo):
    rig(roll=(1, 1))
    message = await post(mara, "I jmup [[2d6]]")
    assert mara.mention in (await theo.menu("Who wrote this", message)).private
    assert "Only whoever wrote" in (await theo.menu("Edit or retract", message)).private
    for words, outcome in (("I jump [[3d6]]", "Keep \\[\\[2d6"), ("I jump [[2d6]]", "I jump `🎲 2`")):
        await mara.menu("Edit or retract", message)
        await mara.press("Edit")
        assert outcome in (await mara.fill(words=words)).text
    assert "jmup" not in (await theo.run("log")).private


async def test_a_retracted_post_goes_but_its_dice_stay(vex, stage, rig, mara):
    rig(roll=(1, 1))
    for words in ("A secret", "A secret, and [[2d6]]"):
        await mara.menu("Edit or retract", await post(mara, words))
        await mara.press("Retract")
    (left,) = (each for each in stage.messages() if each.webhook_id)
    log = (await mara.run("log")).private
    assert "secret" not in text_of(left) + log
    assert "**2** = 2d6 (1, 1)" in text_of(left)
    assert "**2** = 2d6 (1, 1)" in log


async def test_erasure_takes_her_prose_and_her_account_out_of_others(vex, gm, mara):
    await post(mara, "Remember me")
    await gm.run("narrate", words=f"{mara.mention} is watched.")
    await mara.run("privacy erase", confirm=True)
    log = (await gm.run("log")).private
    assert "(a former player) is watched." in log
    assert "Remember me" not in log


async def test_a_portrait_is_her_avatar_until_it_is_replaced(vex, stage, mara):
    await mara.run("portrait", picture=photo())
    urls = {(await post(mara, words)).author_avatar for words in ("Down!", "Up!")}
    (emoji,) = (emojis := stage.env.backend.application_emojis)
    assert [f"/emojis/{emoji}." in url for url in urls] == [True]
    await stage.bot.sender.personas.drop_old_avatars()
    assert len(emojis) == 1
    await mara.run("portrait")
    await stage.bot.sender.personas.drop_old_avatars()
    assert not emojis


async def test_a_portrait_is_shrunk_stripped_and_shown_on_the_card_and_the_sheet(vex, stage, mara, theo):
    await mara.run("portrait", picture=photo())
    backend, denied = stage.env.backend, Permissions(manage_webhooks=True).value
    backend.set_overwrite(stage.channel.id, Overwrite(backend.bot_user.id, type=1, allow=0, deny=denied))
    card = await post(mara, "Down!")
    assert card.embeds[0]["description"] == "Down!"
    assert "portrait.webp" in card.embeds[0]["thumbnail"]["url"]
    (sheet,) = (await theo.run("character show", fighter="Vex")).messages
    kept = stage.env.backend.cdn.get(sheet.attachments[0]["url"])
    assert Image.open(io.BytesIO(kept)).size == (192, 256)
    assert b"Phone maker" not in kept
    await mara.run("portrait")
    assert not (await mara.run("character show")).messages[0].attachments


@pytest.mark.parametrize("data", [b"", b"not a picture", photo()[1][:300]])
async def test_a_file_that_is_no_picture_is_refused(vex, mara, data):
    seen = await mara.run("portrait", picture=("model.jpg", data))
    assert "PNG, JPEG" in seen.private
    assert not seen.public


async def test_a_gm_with_no_character_narrates_in_a_small_game_too(gm, mara):
    await gm.run("quickstart story", system="arkbound")
    await mara.run("arkbound create", name="Juno")
    assert "**Narrator**\nRain." in (await gm.run("say", words="Rain.")).public
