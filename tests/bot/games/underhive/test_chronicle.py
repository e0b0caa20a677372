import base64
import re
from html.parser import HTMLParser

import pytest

from bot.features.chronicle import markup, views
from bot.games.underhive.chronicle import chart
from bot.ui.text import escape
from tests.bot.games.underhive.sector.table import advance, set_up
from tests.support.manual import sent_file

HOSTILE = (
    '<script>alert(1)</script> &amp; **a** _b_ `c` ~~d~~ <@1> [e](javascript:f) \\* "><img src=x> <t:1:R>'
)


class Parsed(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.tags.append((tag, dict(attrs)))

    def handle_data(self, data):
        self.text += data

    def all(self, tag, attribute):
        return [attrs[attribute] for name, attrs in self.tags if name == tag]


async def chronicle(stage, seat):
    return sent_file(stage, await seat.run("chronicle"))[1].decode()


async def test_it_has_each_turns_own_map_and_a_line_for_each_gang(campaign, stage, rig, gm, mara, theo):
    await set_up(stage, rig, gm, [mara, theo])
    posted = []
    for _ in range(2):
        await advance(gm)
        posted.append(sent_file(stage, await gm.run("gm advance", now=True))[1])
        await gm.run("gm xp", fighter="Vex", amount=100)
        await advance(gm, 2)
    page = Parsed(await chronicle(stage, theo))
    *maps, today = (base64.b64decode(src.partition(",")[2]) for src in page.all("img", "src"))
    assert maps[::2] == posted, "Each turn has the map after Movement, and then its gazette's"
    assert today not in posted
    assert re.findall(r"Turn \d", page.text)[:3] == ["Turn 1", "Turn 2", "Turn 3"]
    dogs, roses = (
        [float(point.split(",")[1]) for point in line.split()] for line in page.all("polyline", "points")
    )
    assert len(roses) == len(dogs) == 3
    assert roses[1] < roses[0] < dogs[0]


async def test_it_holds_no_secret_whoever_asks(campaign, stage, rig, gm, mara, theo):
    await set_up(stage, rig, gm, [mara, theo])
    before = await chronicle(stage, gm)
    await gm.run("roll", dice="d6", reason="the traitor", secret=True)
    await mara.run("orders", task="stay")
    await gm.run("houserules upload", file=("r.toml", b"items.lasgun.cost = 1"))
    assert before == await chronicle(stage, gm) == await chronicle(stage, mara)
    assert "Slag" not in Parsed(before).text.partition("The order of choosing")[2]
    assert not any(str(seat.actor.id) in before for seat in (gm, mara, theo))


async def test_players_text_stays_text_and_nothing_is_fetched(stage, gm, mara):
    await gm.run("campaign create", name=HOSTILE[:60])
    await mara.run("gang create", name=HOSTILE[-60:])
    await mara.run("character create", **{"name": HOSTILE[:40], "class": "Ganger"})
    await mara.run("say", words=escape(HOSTILE))
    page = Parsed(await chronicle(stage, mara))
    assert all(text.strip() in page.text for text in (HOSTILE, HOSTILE[:60], HOSTILE[-60:]))
    assert not {tag for tag, _ in page.tags} & {"script", "img", "link", "code", "i", "s"}
    assert all(href.startswith("#") for href in page.all("a", "href"))


async def test_a_battle_is_folded_up_and_what_was_undone_is_left_out(campaign, stage, gm, mara, theo):
    for seat, gang, name in ((mara, "Roses", "Vex"), (theo, "Dogs", "Grub")):
        await seat.run("gang create", name=gang)
        await seat.run("character create", **{"name": name, "class": "Ganger"})
    await gm.run("gm xp", fighter="Vex", amount=3, reason="a slip")
    await gm.run("gm undo")
    await gm.press("Undo it")
    await gm.run("battle start", name="The sump")
    await gm.run("battle end")
    await gm.run("campaign end")
    await gm.press("End")
    html = await chronicle(stage, theo)
    assert html.count('<section class="fight"><h3>The sump</h3>') == 1
    assert "a slip" not in html


async def test_a_long_story_comes_in_parts_with_nothing_lost(campaign, stage, mara, monkeypatch):
    monkeypatch.setattr(views, "MOST_BYTES", 300)
    monkeypatch.setattr(views, "ENTRIES_AT_ONCE", 2)
    for number in range(9):
        await mara.run("roll", dice="d6", reason=f"omen {number}")
    parts = [await mara.run("chronicle")]
    while parts[-1].labels:
        parts.append(await mara.press("Next part"))
    names, pages = zip(*(sent_file(stage, part) for part in parts), strict=True)
    assert names[1] == "chronicle-dust-falls-part-2.html"
    assert re.findall(rb"omen (\d)", b"".join(pages)) == [b"%d" % number for number in range(9)]


@pytest.mark.parametrize("text", [HOSTILE, "- a", "-# b", "> c", "## d", "1. e", "__f__", "\\", "```"])
def test_escaped_text_comes_out_as_it_was_typed(text):
    page = Parsed(markup.html(escape(text), {}))
    assert (page.text, page.tags) == (text, [("p", {})])


def test_a_posts_markdown_becomes_html():
    assert markup.html("<@1> hits **Grub** <t:86400:f> (<t:86400:R>)\n-# Hit *5", {1: "the GM"}) == (
        '<p>The GM hits <b>Grub</b> 2 January 1970, 00:00</p><p class="small">Hit <i>5</i></p>'
    )


def test_the_chart_has_round_levels_that_hold_every_rating():
    drawn = chart.plot(["1", "2"], [{7: 980}, {7: 1390, 8: 1100}])
    assert [label for _, label in drawn["levels"]] == ["900", "1,000", "1,100", "1,200", "1,300", "1,400"]
    assert drawn["points"][8] == [(drawn["labels"][0][0], drawn["levels"][2][0])]


async def test_a_quick_start_is_told_as_it_was_posted_with_no_instructions(stage, gm, mara):
    await gm.run("quickstart campaign")
    await mara.run("quickstart gang", name="Iron Roses")
    text = Parsed(await chronicle(stage, mara)).text
    assert text.count("Vesna") == 1
    assert "/gm advance" not in text
