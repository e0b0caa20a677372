"""Downtime, as docs/rules/esher.md has it."""

import pytest

from rules import deadlines
from rules.play import DAY
from rules.underhive import gangs, territory
from rules.underhive.battle.state.records import Battle
from rules.underhive.records import Fighter, Offer, roster, without
from rules.underhive.sector import turns
from rules.underhive.sector.consolidation import errands
from tests.rules.underhive.battle.maps import loaded
from tests.rules.underhive.builders import answer, asked, change, fighter, gang, lapse, new_game, now, told
from tests.rules.underhive.sector.builders import crowd_the_roster, mapped, refused, standing, thrown


@pytest.fixture
def game():
    """Story play, with no map."""
    return new_game()


def run(game, who, task, land=None, **faces):
    """Run an errand at once. Dice that are not given fall on 2."""
    with loaded(game, 2, **faces):
        errands.request(game, now(game, who), task, land, approved=True)


@pytest.mark.parametrize(
    ("role", "face", "joins"),
    [
        ("juve", 3, []),
        ("juve", 4, ["juve"]),
        ("juve", 6, ["juve"]),
        ("ganger", 3, ["juve"]),
        ("ganger", 6, ["ganger"]),
    ],
)
def test_recruiting_is_at_plus_one_for_a_ganger(role, face, joins):
    game = new_game()
    vex = fighter(game, role=role)
    with loaded(game, 1, Recruiting=face):
        errands.recruit(game, vex)
    assert [each.role for each in roster(game, vex.gang)[1:]] == joins


@pytest.mark.parametrize(
    ("faces", "trouble", "lost"),
    [
        ((2,), "", ""),
        ((1, 4, 3), "shakedown", "15"),
        ((1, 5, 1), "robbed", "lasgun"),
        ((1, 6), "bad air", ""),
    ],
)
def test_one_approved_errand_in_six_goes_wrong(faces, trouble, lost):
    game = new_game()
    vex = fighter(game, kit=["lasgun"], of=gang(game, credits=50))
    errands.request(game, vex, "explore", None, approved=False)
    answer(game, "yes", 3, *faces)
    assert told(game, errands.ComplicationRolled) == [errands.ComplicationRolled(vex.id, trouble, lost)]
    vex = now(game, vex)
    found = gang(game).credits == 35, "lasgun" not in vex.kit, vex.body.flesh_wounds
    assert found == (trouble == "shakedown", trouble == "robbed", trouble == "bad air")


@pytest.mark.parametrize(("fighters", "joins"), [(198, True), (199, False)])
def test_nobody_joins_a_gang_of_two_hundred(game, vex, fighters, joins):
    crowd_the_roster(game, fighters)
    run(game, vex, "recruit", Recruiting=6)
    assert (len(told(game, gangs.Joined)), len(told(game, errands.FoundNothing))) == (joins, not joins)


def test_an_errand_waits_a_week_for_the_gm_and_is_then_not_run(game, vex):
    errands.request(game, vex, "explore", None, approved=False)
    refused("still waiting", errands.request, game, vex, "recruit", None, approved=True)
    assert (asked(game)[0].owner, deadlines.next_due(game)) == (None, 7 * DAY)
    lapse(game)
    assert told(game, errands.ErrandEvent) == [errands.SetOut(vex.id, "explore", approved=False)]


def test_once_turns_have_begun_errands_are_orders(game, vex):
    errands.request(game, vex, "explore", None, approved=False)
    turns.advance(game, by=None)
    refused("Press Not now", asked(game)[0].question.settle, game, "yes")
    answer(game, "no")
    refused("Give them with /orders", run, game, vex, "explore")


@pytest.mark.parametrize(("face", "found"), [(3, 0), (4, 1)])
def test_exploring_finds_territory_on_a_four(game, vex, face, found):
    run(game, vex, "explore", Exploring=face)
    assert (len(territory.sites(game, vex.gang)), len(told(game, errands.FoundNothing))) == (found, 1 - found)


def test_shopping_replaces_the_gangs_offers_with_d3(game, cats, vex):
    game.put(Offer(game.new_id(), cats.id, "mesh", 1))
    run(game, vex, "rarities")
    assert (len(game.under(Offer, cats.id)), thrown(game, "Offers")) == (2, [(3, "")])


def test_outlaws_cannot_shop_but_can_run_other_errands():
    game = mapped()
    standing(game, gang(game), status="outlaw")
    refused("Only Sludge Harbor", run, game, vex := fighter(game), "rarities")
    run(game, vex, "recruit")
    assert told(game, errands.SetOut) == [errands.SetOut(vex.id, "recruit")]


@pytest.mark.parametrize(("land", "credits"), [(None, 30), ("slag", 15)])
def test_a_ganger_works_the_territory_that_is_named_or_else_the_richest(game, cats, vex, land, credits):
    for kind in ("slag", "settlement"):
        territory.gain(game, cats.id, kind)
    run(game, vex, "work", land)
    assert now(game, cats).credits == credits


def test_work_needs_a_ganger_and_the_territory(game, vex):
    refused("Only a Ganger", run, game, fighter(game, "Kid", "juve"), "work")
    refused("no such territory", run, game, vex, "work")


@pytest.mark.parametrize(
    ("face", "trouble", "scum", "fights"),
    [(1, "shoot-out", 2, True), (2, "shoot-out", 2, True), (3, "stalker", 1, False)],
)
def test_a_shoot_out_is_with_d2_scum_and_a_stalker_only_waits(game, vex, face, trouble, scum, fights):
    with loaded(game, 2, Safe_trip=1, Complication=face, **{"Roll-off": (1, 2, 3)}):
        errands.request(game, vex, "explore", None, approved=True)
    assert told(game, errands.ComplicationRolled) == [errands.ComplicationRolled(vex.id, trouble)]
    assert (len(roster(game, gang(game, "Underhive Scum").id)), bool(game.all(Battle))) == (scum, fights)
    assert thrown(game, "Scum") == [(2, "")] * fights


def test_a_stalker_is_named_after_forty_letters_of_her_quarry(game):
    run(game, fighter(game, "V" * 41), "explore", Safe_trip=1, Complication=3)
    assert roster(game, gang(game, "Underhive Scum").id)[0].name.startswith("V" * 40 + "'s stalker")


def test_a_quiet_errand_brings_nobody(game, vex):
    run(game, vex, "explore")
    assert list(game.all(Fighter)) == [vex]


@pytest.mark.parametrize(("kit", "lost"), [((), ""), (("sword", "lasgun", "club"), "lasgun")])
def test_a_thief_takes_one_item_at_random_if_there_is_any(game, vex, kit, lost):
    run(game, change(game, vex, kit=kit), "explore", Safe_trip=1, Complication=5, Which=2)
    assert (told(game, errands.ComplicationRolled)[0].lost, now(game, vex).kit) == (lost, without(kit, lost))
