"""What is agreed before a battle, and how it is laid out."""

from contextlib import nullcontext
from dataclasses import replace

import pytest

from rules.underhive.battle.field.liquids import River
from rules.underhive.battle.setup import staging
from rules.underhive.battle.setup.saved_fields import SavedField
from rules.underhive.battle.setup.staging import Setup
from rules.underhive.battle.state import events
from rules.underhive.battle.state.records import Battle, Battlefield
from tests.rules.underhive.battle.actors import happened, refused
from tests.rules.underhive.battle.maps import field, loaded, rolls
from tests.rules.underhive.builders import gang


def laid_out(game, setup, **faces):
    fight = game.put(Battle(game.new_id(), "Skirmish", (gang(game).id, gang(game, "Sump Dogs").id)))
    with loaded(game, **faces):
        return staging.lay_out(game, fight, setup, 20)


def own_field(game, signs=()):
    return game.put(SavedField(game.new_id(), "Yard", field(signs, size=8)))


@pytest.mark.parametrize(
    ("setup", "words"),
    [
        (Setup("picnic"), 'no scenario called "picnic"'),
        (Setup("x" * 41), f'called "{"x" * 40}"'),
        (Setup(field="moon"), 'no field called "moon"'),
        (Setup(field="saved"), 'no field called "saved"'),
        (Setup(river="wine"), 'no river called "wine"'),
        (Setup(current="tidal"), 'no current called "tidal"'),
        (Setup(field="foundry", seed=1), "A seed makes a generated field"),
        (Setup("bridge_ambush", water="pond"), "needs a bridge"),
        (Setup(water="lake", current="weak"), "A lake has no current"),
    ],
)
def test_what_cannot_be_played_is_refused(setup, words):
    with refused(words):
        staging.checked(setup)


@pytest.mark.parametrize(
    ("setup", "ground", "river"),
    [
        (Setup(), "", ""),
        (Setup(field="foundry"), "foundry", ""),
        (Setup(seed=0), "random", ""),
        (Setup(water="pond"), "", "rolled"),
        (Setup(current="weak"), "", "rolled"),
        (Setup(gas=False), "", "rolled"),
        (Setup("purge"), "", "sewage"),
        (Setup("purge", river="boiling"), "", "boiling"),
        (Setup("bridge_ambush", water="lake"), "", "rolled"),
    ],
)
def test_a_seed_implies_a_field_and_any_word_of_water_implies_a_river(setup, ground, river):
    assert staging.checked(setup) == replace(setup, field=ground, river=river)


def test_a_freeform_gang_fight_has_nothing_to_lay_out(game):
    fight = laid_out(game, Setup())
    assert (fight.battlefield, fight.river, fight.objectives, happened(game)) == (None, None, (), [])


def test_a_scenario_is_announced_with_its_attacker_if_it_has_one(game):
    laid_out(game, Setup("ambush"))
    laid_out(game, Setup("raid"))
    laid_out(game, Setup("shoot_out"))
    assert [each.attacker for each in happened(game)] == [gang(game).id, gang(game).id, None]


@pytest.mark.parametrize(("seed", "faces"), [(7, {}), (None, {"Field": 7})])
def test_a_generated_field_comes_from_its_seed_which_is_rolled_unless_given(game, seed, faces):
    fight = laid_out(game, Setup(field="random", seed=seed), **faces)
    assert game.get(Battlefield, fight.battlefield).field == staging.built_in_field("random", 7)
    assert happened(game) == [events.Staged("gang_fight", "random", 7, None)]
    assert [each.sides for each in rolls(game, "Field")] == [9999] * len(faces)


@pytest.mark.parametrize(("river", "wet"), [("", False), ("harmless", True)])
def test_a_built_in_field_is_flooded_for_a_river(game, river, wet):
    fight = laid_out(game, Setup(field="slag_market", river=river))
    assert game.get(Battlefield, fight.battlefield).field.wet == wet
    assert fight.river == (River("harmless") if wet else None)


def test_a_saved_field_is_used_as_it_is_and_named(game):
    yard = own_field(game, {"A4": "~"})
    fight = laid_out(game, Setup(field="saved", river="harmless", saved=yard.id))
    assert (game.get(Battlefield, fight.battlefield).field, game.events[-1].words) == (yard.field, "Yard")


@pytest.mark.parametrize(
    ("signs", "setup", "lack"),
    [
        ({}, Setup(), ""),
        ({}, Setup(river="sewage"), "liquid"),
        ({}, Setup("purge"), "liquid"),
        ({"A4": "~"}, Setup("purge"), ""),
        ({"A4": "~"}, Setup("bridge_ambush"), "bridge"),
        ({"A4": "~", "B4": "="}, Setup("bridge_ambush"), ""),
    ],
)
def test_a_saved_field_must_have_the_water_that_the_battle_needs(game, signs, setup, lack):
    yard = own_field(game, signs)
    with refused(f"Yard has no {lack}") if lack else nullcontext():
        assert staging.require_field(game, replace(setup, saved=yard.id)) == yard


def test_a_field_that_has_been_deleted_is_refused(game):
    with refused("has been deleted"):
        staging.require_field(game, Setup(field="saved", saved=404))
