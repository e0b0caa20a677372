import pytest

from rules.errors import Refusal
from rules.herohammer import building
from rules.herohammer.building import Bought
from rules.herohammer.effects import Effect
from rules.herohammer.heroes import Entry, Settings
from rules.party import sheets
from tests.rules.herohammer.fights import fight, make
from tests.support.games import fresh


@pytest.mark.parametrize(
    ("xp", "points", "complications"), [(15, 89, 25), (104, 169, 25), (110, 180, 50), (200, 255, 50)]
)
def test_a_replacement_loses_a_tenth_of_the_experience(game, xp, points, complications):
    old = sheets.change(game, make(game, "Old", player=1), xp=xp, dtl=365)
    heir = building.create(game, "Heir", 1, {}, replaces=old)
    assert (heir.points, heir.complications_due, heir.dtl) == (points, complications, 183)


@pytest.mark.parametrize(("xp", "due"), [(104, 25), (105, 50)])
def test_the_floor_for_a_replacement_applies_from_exactly_180_points(game, xp, due):
    old = sheets.change(game, make(game, "Old", player=1), xp=xp)
    assert building.create(game, "Heir", 1, {}, replaces=old).complications_due == due


def test_a_dead_character_is_replaced_during_her_fight(game):
    old = make(game, "Old", player=1)
    fight(game, [old, make(game, "Kurt")], [make(game, "Foe")])
    assert (
        building.create(game, "Heir", 1, {}, replaces=sheets.change(game, old, body_lost=20)).name == "Heir"
    )


@pytest.mark.parametrize(
    "buy",
    [
        lambda game, hero: building.set_characteristics(game, hero, {"STR": 11}),
        lambda game, hero: building.tune(game, hero, hero.arms[0], 1),
        lambda game, hero: building.add(game, hero, Entry("gear", "Rope", 0, Effect())),
    ],
)
def test_a_player_buys_nothing_in_a_fight(game, buy):
    game.put(Settings(game.new_id(), old_reload_rules=True))
    ulla = make(game, "Ulla", "", "Blunderbuss", player=1)
    fight(game, [ulla], [make(game, "Foe")])
    with pytest.raises(Refusal, match="in a fight"):
        buy(game, fresh(game, ulla))


def test_someone_who_is_over_her_points_may_still_take_what_is_free(game):
    ulla = sheets.change(game, make(game, "Ulla", player=1), xp_used_up=80)
    building.add(game, ulla, Entry("gear", "Mail", 0, Effect(rpd=3)))
    assert (game.events[-1].event, game.events[-1].words) == (Bought(ulla.id, 0, -5), "the gear Mail (3 rPD)")


def test_a_second_gun_of_a_kind_gets_a_number_and_nothing_takes_the_name_of_her_fists(game):
    ulla = make(game, "Ulla", "", "Blunderbuss", "Blunderbuss")
    assert [each.name for each in ulla.arms] == ["Blunderbuss", "Blunderbuss 2"]
    with pytest.raises(Refusal, match="Strike is taken"):
        building.free_name(ulla, "strike")
