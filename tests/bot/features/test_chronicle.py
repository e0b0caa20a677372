import re

import pytest

from bot.features.chronicle import prose_html
from tests.bot.features.test_speech import photo
from tests.bot.games.underhive.test_chronicle import Parsed, chronicle


@pytest.mark.parametrize(
    ("prose", "expected"),
    [
        ("*a* _b_ **c** __d__ ~~e~~", "<p><em>a</em> <em>b</em> <b>c</b> <u>d</u> <s>e</s></p>"),
        ("<script>x</script> &amp;", "<p>&lt;script&gt;x&lt;/script&gt; &amp;amp;</p>"),
        ("[a](javascript:b)", "<p>[a](javascript:b)</p>"),
        ("<@m1> <@123456> <:axe:99>", "<p>Vex someone :axe:</p>"),
    ],
)
def test_prose_becomes_html_that_runs_nothing(prose, expected):
    assert prose_html.html(prose, {1: "Vex"}).strip() == expected


def test_a_spoiler_is_covered_across_paragraphs_and_no_picture_is_fetched():
    html = prose_html.html("a ||b\n\n*c*|| d ![e](http://127.0.0.1/e.png)", {})
    assert re.findall(r'class="spoiler"[^>]*>(.*?)<', html) == ["b", "c"]
    assert "<img" not in html


@pytest.mark.parametrize("system", ["underhive", "arkbound"])
async def test_it_reads_as_the_story_with_no_administration_or_account(stage, rig, gm, mara, theo, system):
    await gm.run("quickstart story", system=system)
    await mara.press("Join")
    if system == "underhive":
        await mara.pick("Your class", "Ganger")
    await mara.fill(name="Vex")
    await mara.run("portrait", picture=photo((80, 80)))
    await gm.run("campaign gm", player=theo)
    await gm.run("narrate", words=f"Dust falls on {mara.mention}.")
    await mara.run("say", words="I *run*.")
    await mara.menu("Edit or retract", (await mara.run("say", words="A slip")).messages[0])
    await mara.press("Retract")
    rig(roll=(2, 3))
    await mara.run("say", words="I jump: [[2d6]]")
    html = await chronicle(stage, theo)
    text = " ".join(Parsed(html.partition("<body>")[2]).text.split())
    assert re.search(r"Dust falls on Vex\..*I run\..*I jump: 🎲 5 🎲 5 = 2d6 \(2, 3\)$", text)
    assert not re.search("slip|seal|picture|a GM|Join|retract", text)
    assert html.count("data:image/webp") == 1
    assert not any(str(seat.actor.id) in html for seat in (gm, mara, theo))


async def test_an_ordinary_message_of_her_own_takes_its_place_by_when_she_sent_it(campaign, stage, gm, mara):
    await mara.run("character create", **{"name": "Vex", "class": "Ganger"})
    await stage.wait(60)
    await mara.actor.send(stage.here, "She waits, [[2d6]].")
    message = stage.messages()[-1]
    await stage.wait(60)
    await gm.run("narrate", words="The door opens.")
    assert "only your own" in (await gm.menu("Add to chronicle", message)).private
    assert not (await mara.menu("Add to chronicle", message)).public
    assert "already" in (await mara.menu("Add to chronicle", message)).private
    text = Parsed(await chronicle(stage, gm)).text
    assert text.index("VexShe waits, [[2d6]].") < text.index("The door opens.")
    await mara.menu("Edit or retract", message)
    await mara.press("Take out")
    assert "She waits" not in await chronicle(stage, gm)


async def test_scenes_that_run_side_by_side_are_a_chapter_each(campaign, stage, gm, mara, theo):
    for seat, name, title in ((mara, "Vex", "The bar"), (theo, "Nix", "The vents")):
        await seat.run("character create", **{"name": name, "class": "Ganger"})
        await gm.run("scene", name=title, cast=name)
    for words in ("one", "two"):
        for seat, title in ((mara, "The bar"), (theo, "The vents")):
            stage.here = stage.thread(title)
            await seat.run("say", words=f"{words} in {title}")
    html = await chronicle(stage, gm)
    assert re.findall(r'id="chapter-\d">(.*?) <', html) == ["The beginning", "The bar", "The vents"]
    assert re.findall(r"(one|two) in The (\w+)", html) == [
        (words, place) for place in ("bar", "vents") for words in ("one", "two")
    ]
