from dataclasses import replace

import pytest

from bot.app import load_features
from bot.core.systems import SYSTEMS
from bot.features.registry import GAMES
from bot.features.rulebook import manual
from bot.features.rulebook.book import book
from rules.underhive.catalogue import standard

load_features()


@pytest.mark.parametrize(
    ("system", "typed", "name"),
    [
        ("underhive", "LASGUN", "Lasgun"),
        ("underhive", "las gun", "Lasgun"),
        ("underhive", "heavy stuber", "Heavy stubber"),
        ("underhive", "how does cover work?", "Saves and cover"),
        ("underhive", "parrying", "Parry"),
        ("underhive", "injury table", "Serious injury table"),
        ("underhive", "victors shift", "The victor's shift"),
        ("underhive", "absence", "Absence"),
        ("underhive", "choke", "Choke gas grenades"),
        ("underhive", "flak armor", "Flak armour"),
        ("underhive", "what is a boltgun worth", "Boltgun"),
        ("underhive", "how do I shoot", "Shooting"),
        ("underhive", "blast", "Grenades, blasts and templates"),
        ("underhive", "nerves", "Nerves of Steel"),
        ("underhive", "scene", "Scenes"),
        ("underhive", "whisper", "Whispers"),
        ("underhive", "bots", "Bot gangs"),
        ("underhive", "events", "Events"),
        ("underhive", "plan", "Plans"),
        ("underhive", "season", "Seasons"),
        ("freeform", "chronicle", "The chronicle"),
        ("herohammer", "hochland", "Hochland Long Rifle"),
        ("herohammer", "hit location table", "Hit location table"),
        ("warphammer", "flamer", "Heavy Flamer"),
        ("hellspace", "chrometongue", "8Z-Chrometongue"),
        ("arkbound", "rail gun", "Railgun"),
    ],
)
def test_a_loose_name_finds_its_topic(system, typed, name):
    assert book(system, None).search(typed)[0].name == name


@pytest.mark.parametrize("system", SYSTEMS)
def test_every_topic_has_words_and_is_found_by_its_own_name(system):
    rules = book(system, None)
    assert [each.name for each in rules.topics if not each.text] == []
    assert [each.name for each in rules.topics if rules.search(each.name)[0] is not each] == []


@pytest.mark.parametrize("system", SYSTEMS)
def test_every_game_has_its_pages(system):
    assert [pattern for pattern in GAMES[system].guide.pages if not manual.sections(pattern)] == []


def test_a_nickname_leads_to_its_topic():
    for name, nicknames in GAMES["underhive"].guide.nicknames.items():
        for each in nicknames:
            assert name in [topic.name for topic in book("underhive", None).search(each)[:2]], each


def test_a_table_is_written_from_the_chart_that_is_rolled():
    text = book("underhive", None).search("Absence table")[0].text
    assert "**1** Joyride" in text
    assert "**4-6** Itchy Feet" in text
    injuries = book("underhive", None).search("Serious injury table")[0].text
    assert "**11-16** Dead" in injuries
    assert "**41-55** Full Recovery" in injuries


def test_a_house_rule_hides_what_the_manual_says_of_its_entry():
    stock = standard()
    changed = replace(stock, roles=stock.roles | {"heavy": replace(stock.roles["heavy"], credits=999)})
    text = book("underhive", changed).search("Heavy")[0].text
    assert "999 credits" in text
    assert "140" not in text


def test_a_page_is_reflowed_for_discord():
    page = "A\n[line](x).\n\n- An\n  item\n- Two\n\n| A | B |\n|---|---|\n| x | y |\n\n```\na\nb\n```"
    assert manual.reflow(page) == "A line.\n\n- An item\n- Two\n\n- **x**: y\n\n```\na\nb\n```"


async def test_a_weapon_shows_its_figures_and_leads_to_its_rules(campaign, mara):
    seen = await mara.run("rules", topic="hvy stubber")
    for figure in ("120 credits", "**Strength** 4", "sustained fire 2", "20 m, then 40 m"):
        assert figure in seen.private
    assert "D3 shots" in (await mara.pick("See also", "Sustained fire")).private


async def test_the_contents_lead_to_every_topic(campaign, mara):
    await mara.run("rules")
    await mara.pick("Browse", "Skill")
    await mara.press("More")
    assert "### Sprint" in (await mara.pick("Read", "Sprint")).private


async def test_rules_work_with_no_campaign_and_for_another_game(stage, mara):
    seen = await mara.run("rules", topic="railgun", game="arkbound")
    assert "D6+2" in seen.private
    assert not seen.labels
    assert (await mara.suggestions("rules", "topic", "pinn"))[0].startswith("Pinn")


async def test_a_campaigns_own_game_is_the_one_looked_up(gm):
    await gm.run("campaign create", name="Ark", system="arkbound")
    assert "D6+1" in (await gm.run("rules", topic="shotgun")).private


@pytest.mark.parametrize("typed", ["zzqx", "@everyone **", "?" * 3000])
async def test_nonsense_gets_a_way_forward(campaign, mara, typed):
    seen = await mara.run("rules", topic=typed)
    assert len(seen.messages) == 1
    assert "contents" in seen.text.lower() or "Contents" in seen.labels


async def test_house_rules_show_in_their_own_campaign_only(campaign, stage, gm, mara):
    toml = b'[items.lasgun]\ncost = 77\n[items.zap]\nname = "Zap **stick**"\ntext = "@everyone ducks"\n'
    await gm.run("houserules upload", file=("rules.toml", toml))
    await gm.press("Apply")
    changed = (await mara.run("rules", topic="lasgun")).private
    assert "77 credits" in changed
    assert "house rule" in changed
    assert "\\@everyone ducks" in (await mara.run("rules", topic="zap")).private
    assert (await mara.suggestions("rules", "topic", "zap"))[0] == "Zap **stick**"
    stage.here = stage.new_thread("Another", gm)
    await gm.run("campaign create", name="Another")
    assert "25 credits" in (await mara.run("rules", topic="lasgun")).private


async def test_a_topic_is_answered_for_a_player(mara):
    dice = (await mara.run("rules", topic="dice")).private
    assert dice.startswith("### Dice\n")
    assert "import" not in dice
    assert "a D6 at or under it" in (await mara.run("rules", topic="initiative test")).private
