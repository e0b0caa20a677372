"""What the pictures of a battle show, through Discord."""

import io

import pytest
from PIL import Image

from bot.games.underhive.battles.field.art.animation import Replay
from bot.games.underhive.battles.field.art.parts import Attack, Trail
from rules.underhive.battle.field.squares import name, parse
from rules.underhive.wounds import Result
from tests.bot.games.underhive.battles.scenes import FACING


@pytest.fixture
def replays(monkeypatch):
    """Every replay that is sent."""
    sent, render = [], Replay.render
    monkeypatch.setattr(Replay, "render", lambda replay: sent.append(replay) or render(replay))
    return sent


def token(picture, tag):
    return next((each for each in picture.tokens if each.tag == tag), None)


def squares_of(replay, tag):
    return [name(found.at) if (found := token(step, tag)) else None for step in replay.steps]


async def test_a_shot_is_framed_and_the_whole_field_is_one_button_away(start, mara, rig, pictures):
    photo = io.BytesIO()
    Image.new("RGB", (60, 90), "#ff00ff").save(photo, "PNG")
    await start(FACING)
    await mara.run("portrait", picture=("vex.png", photo.getvalue()), character="Vex")
    rig(Hit=5, Wound=6, Injury=3)
    await mara.run("shoot", target="Grub")
    shot = pictures[-1]
    assert shot.attacks == (Attack(0, parse("A5"), parse("A14"), "shot", Result.DOWN),)
    assert [shot.frame.shows(parse(at)) for at in ("A5", "A14", "Z30")] == [True, True, False]
    assert (token(shot, "Br").icon, token(shot, "Ni").icon) == ("heavy", "rifle")
    red, green, blue = Image.open(io.BytesIO(shot.render())).getpixel(shot.frame.centre(parse("A5")))
    assert min(red, blue) > 200 > 60 > green
    assert not (await mara.press("Whole field")).public
    assert (pictures[-1].frame.columns, pictures[-1].frame.rows) == (26, 32)


async def test_the_panels_numbers_are_those_of_its_list(start, mara, pictures):
    await start(FACING)
    seen = await mara.press("Take turn")
    guide = pictures[-1].guide
    # Move 4 m, and twice that at a run, straight down an empty column.
    assert [parse(at) in guide.walk for at in ("A9", "A10")] == [True, False]
    assert [parse(at) in guide.run for at in ("A9", "A10", "A13", "B13")] == [False, True, True, False]
    assert parse("A14") in guide.seen
    [moves] = [
        it
        for row in seen.messages[-1].components
        for it in row["components"]
        if it.get("placeholder") == "Move"
    ]
    listed = [each["label"] for each in moves["options"] if each["label"][0].isdigit()]
    assert 3 <= len(listed) <= 5
    assert listed == [
        f"{number}. {'Walk' if at in guide.walk else 'Run'} to {name(at)}"
        for number, at in enumerate(guide.numbered, start=1)
    ]
    assert f"from A5 to **{name(guide.numbered[-1])}**" in (await mara.pick("Move", listed[-1])).public


async def test_a_hidden_fighter_is_only_in_her_own_sides_replay(start, mara, theo, gm, replays, pictures):
    await start(FACING | {"Vex": "B4"})
    assert "nothing to replay" in (await theo.press("Replay")).private
    await mara.run("battle hide")
    await theo.run("move", to="A15", how="run")
    for seat in (mara, theo):
        await seat.run("battle pass")
    await mara.run("move", to="C4")
    await mara.run("battle pass")
    assert not pictures[-1].trails

    await theo.press("Take turn")
    assert token(pictures[-1], "Ve") is None
    assert not {parse("B4"), parse("C4")} & set(pictures[-1].guide.seen)
    await theo.press("Replay")
    assert squares_of(replays[-1], "Ve") == [None]
    assert token(replays[-1].end, "Ve") is None
    await mara.press("Replay")
    assert squares_of(replays[-1], "Ve") == ["B4", "C4"]
    assert replays[-1].steps[-1].trails == (Trail(0, parse("B4"), parse("C4")),)


async def test_the_result_replays_the_battle_without_what_was_undone(start, mara, theo, gm, rig, replays):
    await start(FACING)
    await mara.run("move", to="A3")
    await gm.run("gm undo")
    await gm.press("Undo it")
    await mara.run("move", to="A7")
    rig(Hit=5, Wound=6, Injury=6)
    await mara.run("shoot", target="Grub")
    await gm.run("battle end")
    seen = await theo.press("Replay the battle")
    assert not seen.public
    assert squares_of(replays[-1], "Ve") == ["A7", "A7"]
    assert squares_of(replays[-1], "Gr") == ["A14", None]
    assert Image.open(io.BytesIO(replays[-1].render())).n_frames == 3
