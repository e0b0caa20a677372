import pytest

from rules.underhive.battle.field import squares
from rules.underhive.battle.field.squares import parse
from rules.underhive.battle.placement import deployment
from rules.underhive.battle.placement.deployment import LayInWait
from rules.underhive.battle.state import positions
from rules.underhive.battle.state.actors import everyone
from rules.underhive.records import Territory
from tests.rules.underhive.battle.actors import mark_starts, on_map, refused
from tests.rules.underhive.battle.maps import at, battle_of, loaded
from tests.rules.underhive.battle.scenarios.staged import begin
from tests.rules.underhive.builders import combatant, fighter, foe, gang


@pytest.fixture
def grub(game):
    return foe(game)


def test_four_gangs_start_within_four_metres_of_four_edges(game):
    fighters = [fighter(game, name, of=gang(game, name)) for name in ("North", "South", "West", "East")]
    begin(game, fighters, "gang_fight")
    (_, north), (_, south), (west, _), (east, _) = (combatant(game, each).at for each in fighters)
    assert max(north, 31 - south, west, 25 - east) < 4


@pytest.mark.parametrize(("land", "level"), [("tunnels", 0), ("vents", 1)])
def test_tunnels_and_vents_bring_three_fighters_forward(game, grub, land, level):
    fighters = [fighter(game, f"Vex {n}") for n in range(4)]
    game.put(Territory(game.new_id(), fighters[0].gang, land))
    battle = begin(game, [*fighters, grub], "gang_fight", "foundry")
    sneaks = [each for each in everyone(game, battle.id) if each.state.hidden]
    assert [each.terrain.tiles[each.at].level for each in sneaks] == [level] * 3
    assert all(squares.apart(each.at, combatant(game, grub).at) > 8 for each in sneaks)


def sent_home(game, *fighters, signs=(), starts=()):
    actors = on_map(game, {each: f"{squares.column(n)}15" for n, each in enumerate(fighters)}, signs)
    mark_starts(game, *starts)
    deployment.at_home(game, battle_of(game), actors)
    return [at(game, each) for each in actors]


def test_past_four_gangs_an_edge_is_shared_in_thirds(game, grub):
    others = (
        fighter(game, name, of=gang(game, name))
        for name in ("West", "East", "Fifth", "Sixth", "Seventh", "Eighth")
    )
    assert sent_home(game, fighter(game), grub, *others) == [
        "K4",
        "K27",
        "D11",
        "AA11",
        "T4",
        "T27",
        "D20",
        "AA20",
    ]


def test_friends_are_set_down_a_square_apart(game):
    assert sent_home(game, *(fighter(game, f"Vex {n}") for n in range(3))) == ["O4", "Q4", "M4"]


@pytest.mark.parametrize(("crate", "square"), [("I4", "J4"), ("G4", "O4"), ("O1", "O2"), ("O6", "O4")])
def test_she_goes_a_few_metres_out_of_her_way_for_cover_but_never_out_of_her_zone(game, crate, square):
    assert sent_home(game, fighter(game), signs={crate: "X"}) == [square]


@pytest.mark.parametrize(("signs", "square"), [({}, "H8"), ({"K8": "X"}, "J8"), ({"L8": "X"}, "H8")])
def test_in_a_marked_start_she_takes_cover_or_else_its_middle(game, signs, square):
    assert sent_home(game, fighter(game), signs=signs, starts=["F8:J8"]) == [square]


def test_whoever_does_not_fit_in_a_marked_start_stands_close_by(game):
    first, second = sent_home(game, fighter(game), fighter(game, "Nix"), starts=["F8:F8"])
    assert (first, squares.apart(parse(second), parse(first))) == ("F8", 2)


def test_a_side_with_no_marked_start_gets_the_end_of_its_edge(game, grub):
    vex, grub = on_map(game, {fighter(game): "A1", grub: "A9"})
    mark_starts(game, "F8:G8")
    assert deployment.marked_start(vex) == [parse("F8"), parse("G8")]
    assert {y for _, y in deployment.marked_start(grub)} == {29}
    assert [deployment.in_zone(vex, parse(each)) for each in ("G8", "A1")] == [True, False]


def test_a_field_with_no_room_is_refused(game, grub):
    actors = on_map(game, {fighter(game): "A1", grub: "A2"}, {"A1:AD30": "#", "A1": "."})
    with refused("no room for everyone"):
        deployment.around(actors, (0, 0))


@pytest.mark.parametrize(
    ("crate", "hidden", "in_cover"),
    [("P18", False, True), ("P20", False, False), ("P24", True, True), ("P26", True, False)],
)
def test_one_who_is_to_hide_goes_much_further_for_cover(game, grub, crate, hidden, in_cover):
    vex, _ = on_map(game, {fighter(game): "A1", grub: "A9"}, {crate: "X"})
    with loaded(game, 1):
        deployment.around([vex], parse("P16"), hidden=hidden)
    assert (positions.by_cover(vex), vex.state.hidden) == (in_cover, hidden and in_cover)


@pytest.mark.parametrize(("face", "square"), [(1, "A1"), (4, "A4")])
def test_a_hiding_place_is_rolled_in_secret_among_those_within_three_metres_of_the_best(
    game, grub, face, square
):
    vex, _ = on_map(game, {fighter(game): "F1", grub: "F9"}, {"B1:B9": "#"})
    with loaded(game, Hiding_place=face):
        deployment.place([vex], lambda at: 99 * at[0] + at[1], hidden=True)
    call, rolled = game.events
    assert (rolled.event, rolled.rolls[0].sides) == (LayInWait(vex.id, parse(square)), 4)
    assert (rolled.audience, rolled.aside, call.aside) == ((vex.state.side,), True, False)


@pytest.mark.parametrize(("crate", "square"), [("N9", "M8"), ("P9", "H8")])
def test_in_a_marked_start_cover_is_worth_a_walk_of_under_six_metres(game, crate, square):
    assert sent_home(game, fighter(game), signs={crate: "X"}, starts=["A8:O8"]) == [square]
