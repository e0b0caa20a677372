from dataclasses import replace

import pytest

from rules.audience import Viewer
from rules.errors import Refusal
from rules.underhive.sector.hexes import Claim
from rules.underhive.sector.maps import known_map
from rules.underhive.sector.maps.known_map import KnownGang, KnownHex, Move
from tests.rules.underhive.builders import fighter, foe
from tests.rules.underhive.sector.builders import (
    at,
    confront,
    force,
    npc,
    order,
    set_hex,
    set_orders,
    standing,
    until,
)


@pytest.mark.parametrize(
    ("centre", "window"), [("H6", (5, 3, 5, 5)), ("A1", (0, 0, 5, 5)), ("Q13", (12, 8, 5, 5))]
)
def test_a_close_view_has_its_hex_in_the_middle_and_stays_on_the_map(game, cats, centre, window):
    seen = known_map.map_known_to(game, Viewer(), centre)
    assert (seen.window, len(seen.hexes), seen.public) == (window, 25, True)


def test_a_gang_sees_its_own_land_and_where_it_can_go(game, cats, dogs, vex):
    viewer = Viewer((cats.id,))
    whole = known_map.map_known_to(game, viewer)
    labels = {each.spot: each.label for each in whole.marked}
    assert (whole.window, labels["C4"], labels["F5"], whole.public) == ((0, 0, 17, 13), "Slag", "", False)
    assert [(each.tag, each.territories) for each in whole.gangs] == [("W", 6), ("S", 6)]
    near = known_map.map_around_gang(game, viewer, known_map.own_gang(game, viewer))
    assert (near.window, {"C5", "I2"} <= set(near.reach)) == ((0, 0, 6, 6), True)
    with pytest.raises(Refusal, match="from A1 to Q13"):
        at(game, "R1")


def around(game, who):
    return known_map.map_around_gang(game, Viewer((who.id,)), standing(game, who))


def test_only_hexes_with_something_to_say_are_stored(game, cats, dogs):
    for spot, facts in {
        "Q1": {"hazard": True},
        "Q2": {"river": "sewage"},
        "Q3": {"claim": Claim(cats.id, 1)},
        "Q4": {"land": "slag", "scouted_by": (cats.id,)},
        "Q5": {"land": "slag", "scouted_by": (dogs.id,)},
        "Q6": {"land": "junction", "landmark": True},
        "Q7": {"owner": dogs.id},
    }.items():
        set_hex(game, spot, **facts)
    confront(game, "Q8", cats, dogs)
    confront(game, "Q9", cats, dogs, over=True)
    fighter(game, at="Q10")
    fighter(game, "Kid", "juve", at="Q10")
    seen = known_map.map_known_to(game, Viewer((cats.id,)))
    assert [each for each in seen.marked if each.spot.startswith("Q")] == [
        KnownHex("Q1", hazard=True),
        KnownHex("Q2", river="sewage"),
        KnownHex("Q3", claimant=cats.id, held=1),
        KnownHex("Q4", label="Slag"),
        KnownHex("Q6", label="The Junction", landmark=True),
        KnownHex("Q7", owner=dogs.id),
        KnownHex("Q8", contested=True),
        KnownHex("Q10", claimant=cats.id, parties=((cats.id, 2),)),
    ]


def test_a_bare_hex_is_still_drawn_and_a_town_has_its_name(game):
    assert {KnownHex("Q1"), KnownHex("I7", "town", "Dust Falls")} <= set(
        known_map.map_known_to(game, Viewer()).hexes
    )


def test_a_view_has_the_gangs_in_it_and_can_rename_them(game, cats, vex):
    seen = known_map.map_known_to(game, Viewer(), "C3", radius=1)
    assert (seen.turn, seen.centre, seen.spots[::4]) == (1, "C3", ["B2", "C3", "D4"])
    assert seen.gangs == (KnownGang(cats.id, "Wildcats", "W", 0, 6, "lawful", None),)
    assert [seen.named(names.get).gangs[0].name for names in ({cats.id: "Cats"}, {})] == ["Cats", ""]


def test_a_gangs_tag_is_its_first_letter_or_two_and_a_lone_a_is_for_the_arbites(game):
    for row, name in enumerate(("The Wolves", "Ash Kings", "13", "W"), 1):
        npc(game, f"Q{row}", name)
    force(game, "arbites", "Q5")
    tags = [each.tag for each in known_map.map_known_to(game, Viewer()).gangs]
    assert tags == ["W", "S", "Wo", "As", "X", "Wa", "A"]


def test_planned_moves_are_seen_by_their_own_gang_and_by_all_once_they_are_made(game, cats, vex, grub):
    order(game, vex, "move", "D4")
    order(game, fighter(game, "Nix"), "work")
    order(game, fighter(game, "Zed", at="A1"), "claim", "A1")
    order(game, grub, "stay")
    ours, theirs = (known_map.map_known_to(game, Viewer((each.gang,))) for each in (vex, grub))
    assert [(each.moves, each.planned) for each in (ours, theirs)] == [
        ((Move(cats.id, "C3", "D4"),), True),
        ((), False),
    ]
    until(game, "movement")
    made = known_map.map_known_to(game, Viewer())
    assert (made.moves, made.planned, made.public) == (ours.moves, False, True)


def test_a_close_view_has_the_moves_that_start_or_end_in_it_and_their_gangs(game, dogs):
    set_orders(game, dogs, moved=(("A1", "Q1"), ("A2", "A3"), ("Q2", "A4")))
    seen = known_map.map_known_to(game, Viewer(), "Q1", radius=1)
    assert seen.moves == (Move(dogs.id, "A1", "Q1"), Move(dogs.id, "Q2", "A4"))
    assert [each.gang for each in seen.gangs] == [dogs.id]


@pytest.mark.parametrize("facts", [{"planned": True}, {"reach": ("A1",)}])
def test_a_map_with_a_gangs_plans_or_reach_is_not_public(facts):
    bare = known_map.KnownMap(None, (0, 0, 1, 1), (), (), ())
    assert (bare.public, replace(bare, **facts).public) == (True, False)


@pytest.mark.parametrize(
    ("outpost", "window"),
    [
        ("F6", (2, 2, 6, 6)),
        ("K6", (3, 2, 9, 6)),
        ("L6", (1, 1, 8, 8)),
        ("F11", (1, 3, 9, 9)),
        ("F12", (1, 1, 8, 8)),
    ],
)
def test_a_gangs_own_map_is_six_to_nine_across_or_else_leaves_out_its_outposts(game, dogs, outpost, window):
    """From F6 the Sump Dogs can walk to columns D to H, and rows 4 to 8."""
    foe(game)
    foe(game, "Scout", at=outpost)
    assert around(game, dogs).window == window


def test_a_gang_with_nobody_at_large_sees_what_it_could_reach_from_its_base(game, cats):
    assert "C5" in around(game, cats).reach


def test_a_viewers_own_gang_is_the_first_that_is_on_the_map(game, cats, dogs):
    standing(game, cats, status="fled")
    assert known_map.own_gang(game, Viewer((cats.boss, cats.id, dogs.id))).gang == dogs.id
