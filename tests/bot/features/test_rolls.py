import pytest

from bot.features.rolls.replaying import replay
from rules.dice import ScriptedDice


async def test_a_roll_outside_a_campaign_is_public_and_unnumbered(mara):
    seen = await mara.run("roll", dice="2d1+5", reason="luck")
    assert "**7**" in seen.public
    assert "luck" in seen.public
    assert "entry" not in seen.public


async def test_a_roll_in_a_campaign_takes_one_call_and_goes_in_the_log(campaign, stage, rig, mara, theo):
    rig(roll=(6, 2, 5, 3))
    calls = len(stage.env.http_requests)
    seen = await mara.run("roll", dice="4d6kh3 for the door")
    assert len(stage.env.http_requests) == calls + 1
    assert "**14**" in seen.public
    assert seen.public.removesuffix("\n-# entry 2") in (await theo.run("log")).private


async def test_a_reason_never_changes_the_roll_and_its_notation_is_pointed_out(campaign, mara):
    posted = (await mara.run("roll", dice="2d1", reason="+3 bonus")).public
    assert "**2**" in posted
    assert '"+3" was read as words' in posted


async def test_a_secret_roll_is_for_its_roller_and_the_gm_and_leaves_no_gap(campaign, gm, mara, theo):
    seen = await mara.run("roll", dice="1d1+776", secret=True)
    assert "**777**" in seen.private
    assert not seen.public
    assert "**777**" in (await gm.run("log")).private
    assert "**777**" not in (await theo.run("log")).private
    assert "entry 2" in (await theo.run("roll", dice="d6")).public


@pytest.mark.parametrize(
    ("reason", "shown"),
    [
        ("@everyone", r"\@everyone"),
        ("<@&123456789012345678>", r"\<\@&123456789012345678\>"),
        ("**`||x", r"\*\*\`\|\|x"),
        ("[a](https://b.example)", r"\[a\](https\://b.example)"),
    ],
)
async def test_a_reason_shows_as_typed_and_pings_nobody(campaign, mara, reason, shown):
    (post,) = (await mara.run("roll", dice="d6", reason=reason)).messages
    assert shown in post.content
    assert not any((post.mention_everyone, post.ping_role_ids, post.ping_user_ids))


@pytest.mark.parametrize("dice", ["1d1e1", "(" * 5000])
async def test_bad_notation_is_refused_in_private_and_leaves_no_entry(campaign, mara, dice):
    seen = await mara.run("roll", dice=dice)
    assert seen.private
    assert not seen.public
    assert "entry 2" in (await mara.run("roll", dice="d6")).public


async def test_a_long_roll_is_split_and_nothing_is_cut_off(campaign, mara):
    seen = await mara.run("roll", dice="900d1")
    assert len(seen.messages) > 1
    assert all(len(each.content) <= 2000 for each in seen.messages)
    assert seen.public.count("1,") + seen.public.count("1)") == 900


async def test_the_log_pages_back_to_the_first_entry(campaign, mara):
    for _ in range(10):
        await mara.run("roll", dice="d6")
    assert "Entry 1**" not in (await mara.run("log")).private
    assert "Entry 1**" in (await mara.press("Older")).private


async def test_odds_are_exact_and_need_no_campaign(mara):
    assert " 7  16.7% 1/6" in (await mara.run("odds dice", dice="2d6")).private


async def test_a_roll_typed_for_another_bot_shows_its_reading_in_the_thread_and_the_log(campaign, rig, mara):
    rig(roll=(6, 2, 5, 3))
    for text in (await mara.run("roll", dice="(Strength) 4d6 k3")).public, (await mara.run("log")).private:
        assert "**14** = 4d6kh3 (6, ~~2~~, 5, 3) · Strength\n-# Read as: keep the highest 3." in text


async def test_the_odds_of_a_test_say_how_often_it_passes(mara):
    assert "passes 72.2% of the time" in (await mara.run("odds dice", dice="2d6<=8")).private


@pytest.mark.parametrize(
    ("bare", "typed", "faces", "total", "words"),
    [
        ("4d6k3", "", (3, 3, 6, 5), 6, ""),
        ("4d6", "4d6 k3", (1, 2, 3, 4), 10, "k3"),
        ("1d20", "1d20 attack +5", (9,), 9, "attack +5"),
        ("5d6>=4", "", (1, 1, 4, 5, 6), 1, ""),
        ("8d6 > 4", "", (1,) * 8, 1, ""),
        ("8d6cs>4", "", (5, 4) * 4, 4, ""),
        ("2d6!!kh1", "", (6, 5, 2), 6, ""),
        ("-d20", "", (7,), -7, ""),
        ("+d6", "", (4,), 4, ""),
        ("2d6 x10", "", (4, 1), 50, ""),
        ("1/2d6", "", (1, 1), 0, ""),
        ("1d6 + 2", "1d6[fire] + 2 burn", (3,), 5, "1d6[fire] + 2 burn"),
    ],
)
def test_a_roll_logged_by_the_first_release_keeps_its_meaning(bare, typed, faces, total, words):
    rolled, rest = replay(bare, typed, 1, ScriptedDice(*faces))
    assert (rolled.total, rest) == (total, words)
