import io

import pytest
from PIL import Image


def photo(size=(1200, 1600), kind="JPEG"):
    exif = Image.Exif()
    exif[0x010F] = "Phone maker"
    saved = io.BytesIO()
    Image.new("RGB", size, "purple").save(saved, kind, exif=exif)
    return "model.jpg", saved.getvalue()


@pytest.fixture
async def vex(campaign, mara):
    await mara.run("character create", **{"name": "Vex", "class": "Ganger"})


async def test_speech_is_quoted_as_typed_and_logged(vex, mara, theo):
    assert "**Vex** “Down, \\@everyone”" in (await mara.run("say", words="Down, @everyone")).public
    assert "Down," in (await theo.run("log")).private
    assert "not your fighter" in (await theo.run("say", words="Hm", character="Vex")).private


async def test_long_prose_comes_through_a_form_and_is_never_cut(vex, mara):
    await mara.run("say")
    seen = await mara.fill(words="ash " * 900 + "\n\n# the end")
    assert seen.public.count("ash") == 900
    assert "> \\# the end" in seen.public


async def test_a_portrait_is_shrunk_stripped_and_shown_on_the_card_and_the_sheet(vex, stage, mara, theo):
    await mara.run("portrait", picture=photo())
    (card,) = (await mara.run("say", words="Down!")).messages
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
