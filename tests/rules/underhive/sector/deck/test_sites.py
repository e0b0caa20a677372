import pytest

from rules.underhive.catalogue import Card
from rules.underhive.records import Gang
from rules.underhive.sector import hexes
from rules.underhive.sector.deck import sites
from rules.underhive.sector.hexes import Hex, Line
from rules.underhive.sector.land import gang_positions
from rules.underhive.sector.maps import setup
from rules.underhive.sector.maps.layouts import Layout
from tests.rules.underhive.builders import change, fighter, gang, new_game, rolling
from tests.rules.underhive.sector.builders import card, force, own, running, set_hex, standing


@pytest.fixture
def game():
    """A sector of one column, in which the Wildcats hold A1 and A2, and the Sump Dogs A8 and A9."""
    return corridor(Wildcats=(1, 2), Sump_Dogs=(9, 8))


def corridor(rows=9, **land):
    """Each gang holds these rows of column A, and has its base in the first."""
    game = new_game()
    setup.lay(game, Layout(1, rows, {}, {}, ()))
    for name, held in land.items():
        who = gang(game, name.replace("_", " "))
        gang_positions.establish(game, who.id, f"A{held[0]}")
        for row in held:
            own(game, who, f"A{row}")
    return game


def line(game, *rows):
    sector = hexes.sector_of(game)
    change(game, sector, lines=(*sector.lines, Line("Line", tuple(f"A{row}" for row in rows))))


def places(game, site="open_ground", who=None, **facts):
    """Return where a card could land, with the gangs ranked in the order that they were made."""
    which, table = Card("x", "X", site=site, **facts), [each.id for each in game.all(Gang)]
    return [each.spot for each in sites.candidates(game, which, who and who.id, table)]


@pytest.mark.parametrize(
    ("whom", "gangs", "faces", "place"),
    [
        ("everyone", 4, (), None),
        ("leader", 1, (), None),
        ("leader", 2, (), 1),
        ("underdog", 3, (), 3),
        ("underdog", 4, (4,), 4),
        ("underdog", 4, (5,), 3),
    ],
)
def test_whom_a_card_singles_out(game, whom, gangs, faces, place):
    with rolling(game, *faces):
        assert sites.single_out(game, Card("x", "X", falls_on=whom), list(range(1, gangs + 1))) == place


def test_one_option_is_taken_with_no_die(game):
    with rolling(game, 2, 1):
        assert [game.pick(letters, "Where") for letters in ("a", "ab", "abc")] == ["a", "b", "a"]


def test_the_table_leaves_out_gangs_that_are_not_in_play(game, cats):
    fighter(game)
    assert sites.leader_first(game) == [cats.id]


def test_where_no_two_gangs_meet_a_prize_lands_as_near_to_a_rival_as_the_last_gang_can_get(game):
    line(game, 7, 6, 5)
    assert places(game) == ["A5"]


def test_a_prize_lands_where_two_gangs_can_reach(game):
    line(game, 7, 4, 5, 6)
    line(game, 3, 5, 6)
    assert places(game) == ["A5", "A6"]


def test_a_prize_is_for_the_last_gang_and_if_possible_not_for_the_leader():
    game = corridor(12, Leader=(1,), Second=(6,), Third=(9,), Last=(12,))
    line(game, 2, 3)
    line(game, 5, 3, 4)
    line(game, 8, 4)
    assert places(game) == ["A4"]
    line(game, 11, 3)
    assert places(game) == ["A3"]
    line(game, 11, 4)
    assert places(game) == ["A4"]


def test_only_the_leader_and_the_last_four_are_counted():
    game = corridor(24, **{f"Gang_{number}": (1 + 4 * number,) for number in range(6)})
    line(game, 22, 23)
    line(game, 5, 23)
    assert places(game) == ["A20"]
    line(game, 9, 23)
    assert places(game) == ["A23"]


@pytest.mark.parametrize(
    ("site", "facts", "spot"),
    [
        ("open_ground", {}, "A5"),
        ("neutral_ground", {}, "A6"),
        ("neutral_ground", {"uncovers": "slag"}, "A5"),
        ("neutral_ground", {"hex_becomes": "hazard"}, "A5"),
    ],
)
def test_a_card_prefers_its_kind_of_ground_but_can_change_only_territory(game, site, facts, spot):
    line(game, 7, 5, 6)
    line(game, 3, 5, 6)
    set_hex(game, "A6", ground="guilder")
    assert places(game, site, **facts) == [spot]


@pytest.mark.parametrize(
    ("spoil", "uncovers"),
    [
        (lambda game: set_hex(game, "A6", ground="station"), ""),
        (lambda game: set_hex(game, "A6", landmark=True), "slag"),
        (lambda game: own(game, gang(game), "A6"), ""),
        (lambda game: fighter(game, at="A6"), ""),
        (lambda game: running(game, card(game), spot="A6"), ""),
    ],
    ids=["a station", "a landmark that it would change", "held", "occupied", "another event's"],
)
def test_no_card_lands_in_a_hex_that_is(game, spoil, uncovers):
    line(game, 7, 5, 6)
    line(game, 3, 5, 6)
    spoil(game)
    assert places(game, "neutral_ground", uncovers=uncovers) == ["A5"]


def test_a_gang_that_is_alone_gets_a_prize_within_reach_and_with_no_gang_or_map_there_is_none(
    game, cats, dogs
):
    standing(game, dogs, status="fled")
    assert places(game) == ["A3"]
    standing(game, cats, status="fled")
    assert places(game) == places(new_game()) == []


@pytest.mark.parametrize(("rows", "border"), [(9, ["A6"]), (6, ["A2", "A3", "A4", "A5", "A6"])])
def test_a_card_strikes_a_gangs_border_if_it_has_one(rows, border):
    game = corridor(rows, Wildcats=(1, 2, 3, 4, 5, 6))
    assert places(game, "their_land", gang(game)) == border


@pytest.mark.parametrize(
    "spoil",
    [
        lambda game: set_hex(game, "A3", ground="neutral"),
        lambda game: set_hex(game, "A3", landmark=True),
        lambda game: fighter(game, at="A3"),
        lambda game: running(game, card(game), spot="A3"),
        lambda game: standing(game, gang(game), status="outlaw"),
        lambda game: standing(game, gang(game), status="fled"),
    ],
    ids=["neutral ground", "a landmark", "occupied", "another event's", "Outlaws", "fled"],
)
def test_a_gift_of_land_is_free_territory_beside_a_lawful_gang(game, cats, spoil):
    assert (places(game, "beside_them", cats), places(game, "beside_them")) == (["A3"], [])
    spoil(game)
    assert places(game, "beside_them", cats) == []


def test_no_event_closes_a_gangs_base_or_another_events_hex_but_a_forces_hex_may_close(game, dogs):
    set_hex(game, "A6", ground="neutral")
    running(game, card(game), spot="A4")
    force(game, "arbites", "A5")
    standing(game, dogs, base="A7")
    assert [each.spot for each in sites.may_close(game, list(game.all(Hex)))] == ["A3", "A5"]


@pytest.mark.parametrize(("held", "closable"), [(4, 0), (5, 4)])
def test_no_event_takes_one_of_a_gangs_last_four_territories(held, closable):
    game = corridor(Wildcats=range(1, held + 1))
    assert len(sites.may_close(game, hexes.territories(game, gang(game).id))) == closable


def test_with_no_meeting_a_prize_lands_towards_whichever_rival_is_nearest():
    game = corridor(20, Leader=(1,), Second=(20,), Last=(14,))
    assert places(game) == ["A15"]
