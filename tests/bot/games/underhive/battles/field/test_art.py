"""Framing, sizes and the cache of ground."""

import io
import random
from dataclasses import replace
from typing import get_args

from PIL import Image, ImageChops

from bot.games.underhive.battles.drafts import grids
from bot.games.underhive.battles.field.art import animation, framing
from bot.games.underhive.battles.field.art.barriers import doors_of
from bot.games.underhive.battles.field.art.drawing import FieldPicture, draw
from bot.games.underhive.battles.field.art.parts import Attack, Icon, Token, TokenState, Trail
from bot.store.posts import Upload
from bot.ui.pictures import image_cache
from rules.tagged import adapter
from rules.underhive.battle.field import generation
from rules.underhive.battle.field.layout import TILES, Field
from rules.underhive.wounds import Result
from tests.support.map_files import GRID

FOUNDRY = generation.ready_made()["foundry"].field


def picture(field, tokens=(), **more):
    return FieldPicture(
        field, None, "Round 1", ("Iron Roses", "Sump Dogs"), tuple(tokens), (), (), (), **more
    )


def test_a_frame_holds_what_it_must_and_stays_on_the_field():
    chance = random.Random(1)
    for _ in range(200):
        needed = chance.sample(list(FOUNDRY.tiles), chance.randint(1, 3))
        frame = framing.around(FOUNDRY, needed, [(0, 0), (25, 31)])
        assert all(map(frame.shows, needed))
        assert {(frame.left, frame.top), (frame.left + frame.columns - 1, frame.top + frame.rows - 1)} <= set(
            FOUNDRY.tiles
        )


def test_at_300_pixels_a_close_fight_has_tokens_over_20_across():
    frame = framing.around(FOUNDRY, [(10, 10), (16, 18)])
    assert frame.token * 300 / frame.size[0] > 20


def test_the_largest_and_most_cluttered_field_fits_in_200_kb():
    chance = random.Random(2)
    field = Field(tuple("".join(chance.choices(list(TILES), k=38)) for _ in range(52)))
    states, icons = get_args(TokenState), get_args(Icon)
    tokens = [
        Token(at, f"J{n}", n % 2, states[n % 4], False, "", False, icons[n // 4 % 8], n % 2)
        for n, at in enumerate(chance.sample(list(field.tiles), 120))
    ]
    assert len(picture(field, tokens).render()) <= 200_000


def test_a_replay_that_is_too_large_has_fewer_frames(monkeypatch):
    small = Field(("." * 8,) * 6)
    steps = [picture(small, attacks=(Attack(0, (0, 0), (7 - n, n), "shot", Result.DOWN),)) for n in range(6)]
    replay = animation.Replay(tuple(steps), picture(small))
    full = replay.render()
    monkeypatch.setattr(animation, "MOST_BYTES", len(full) - 1)
    assert len(short := replay.render()) < len(full)
    assert 1 < Image.open(io.BytesIO(short)).n_frames < Image.open(io.BytesIO(full)).n_frames == 7


def test_a_new_wall_changes_the_picture_only_round_its_square():
    before, frame = picture(FOUNDRY), framing.around(FOUNDRY, [(8, 12)])
    after = replace(before, field=FOUNDRY.with_signs({(8, 12): "#"}))
    left, top, right, bottom = ImageChops.difference(draw(before, frame), draw(after, frame)).getbbox()
    (x, y), (far_x, far_y) = frame.corner((7, 11)), frame.corner((11, 15))
    assert x <= left < right <= far_x
    assert y <= top < bottom <= far_y


def test_a_cache_forgets_the_oldest_once_it_is_full():
    drawn = []

    @image_cache(megabytes=1)
    def half_a_megabyte(number):
        drawn.append(number)
        return Image.new("RGB", (512, 255))

    for number in (1, 2, 1, 3, 1, 2):
        half_a_megabyte(number)
    assert drawn == [1, 2, 3, 2]


def test_a_picture_that_the_first_release_left_in_the_outbox_is_still_sent():
    stored = {
        "tag": "FieldPicture",
        "field": {"rows": ["....", "...."]},
        "river": None,
        "title": "Round 1",
        "sides": ["Iron Roses"],
        "tokens": [[[3, 1], "Ve", 0, "up", False, "north", True]],
        "fumes": [[[1, 1], 1.5, "smoke"]],
        "markers": [[[0, 1], "loot", False]],
        "trails": [[0, [0, 0], [3, 1]]],
    }
    upload = adapter(Upload).validate_python(stored)
    assert upload.trails == (Trail(0, (0, 0), (3, 1)),)
    assert Image.open(io.BytesIO(upload.render())).format == "JPEG"


def test_a_fighter_at_a_door_does_not_hide_it():
    field = grids.read(GRID)
    frame, (north, south) = framing.whole(field), next(it for it in doors_of(field) if it[0][0] == it[1][0])
    x, y = frame.corner(south)
    door = x + frame.cell // 4, y - 2, x + 3 * frame.cell // 4, y + 2
    vex = Token(north, "Ve", 0, "up", False, "", False, "blade", 0)
    assert draw(picture(field, [vex]), frame).crop(door) == draw(picture(field), frame).crop(door)
