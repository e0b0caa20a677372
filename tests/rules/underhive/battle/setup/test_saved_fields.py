"""A campaign's own fields, from draft to deletion."""

import pytest

from rules.underhive.battle.setup import saved_fields, starting
from rules.underhive.battle.setup.saved_fields import Backdrop, SavedField
from rules.underhive.battle.setup.staging import Setup
from rules.underhive.battle.state.records import Battlefield
from tests.rules.underhive.battle.actors import refused
from tests.rules.underhive.battle.maps import field, loaded
from tests.rules.underhive.builders import change, fighter, foe, member, now

YARD, WALLED = field(size=8), field({"C3": "#"}, size=8)


@pytest.fixture
def gm(game):
    return member(game).id


def saved(game, gm, name="Yard", spots=(), image=""):
    draft = saved_fields.draft(game, gm, name, YARD, image)
    saved_fields.save(game, draft, name, spots)
    return now(game, draft)


def test_a_field_is_its_drafters_secret_until_it_is_saved(game, gm):
    draft = saved_fields.draft(game, gm, "Yard", YARD)
    saved_fields.change(game, draft, WALLED)
    assert saved_fields.saved(game) == []
    saved_fields.save(game, now(game, draft), "Old Yard", ["C7"])
    assert saved_fields.saved(game) == [SavedField(draft.id, "Old Yard", WALLED, None, ("C7",))]
    assert [(each.event.how, each.words, each.audience) for each in game.events] == [
        ("drafts", "Yard", (gm,)),
        ("changes", "Yard", (gm,)),
        ("saves", "Old Yard", None),
    ]


def test_each_gm_can_have_three_drafts(game, gm):
    for name in ("One", "Two", "Three"):
        saved_fields.draft(game, gm, name, YARD)
    with refused("up to 3 drafts"):
        saved_fields.draft(game, gm, "Four", YARD)
    assert saved_fields.draft(game, member(game).id, "One", YARD).name == "One"


def test_a_draft_takes_no_name_that_she_or_the_campaign_has_used(game, gm):
    taken = {saved(game, gm, "Pit").name, saved_fields.draft(game, gm, "Yard", YARD).name}
    assert taken.isdisjoint(saved_fields.draft(game, gm, name, YARD).name for name in taken)


def test_a_change_that_changes_nothing_is_refused(game, gm):
    with refused("nothing changed"):
        saved_fields.change(game, saved(game, gm), YARD)


def test_a_campaign_has_twelve_fields_and_can_still_rename_them(game, gm):
    *_, last = (saved(game, gm, f"Yard {n}") for n in range(12))
    saved_fields.save(game, last, "Pit", [])
    assert now(game, last).name == "Pit"
    with refused("up to 12 saved fields"):
        saved(game, gm, "One more")


def test_a_field_is_tied_to_fifty_hexes_at_most(game, gm):
    hexes = [f"A{n}" for n in range(1, 52)]
    yard = saved(game, gm, spots=hexes[:50])
    assert [saved_fields.tied_to(game, each) for each in hexes[-2:]] == [yard, None]
    with refused("up to 50 hexes"):
        saved_fields.save(game, yard, "Yard", hexes)


def test_a_hex_and_a_name_belong_to_one_field(game, gm):
    yard, pit = saved(game, gm, spots=["C7"]), saved(game, gm, "Pit")
    saved_fields.save(game, yard, "Yard", ["C7", "C8"])
    with refused("C8 is tied to Yard"):
        saved_fields.save(game, pit, "Pit", ["C8"])
    with refused("Yard"):
        saved_fields.save(game, pit, "Yard", [])


def test_a_field_with_a_picture_is_kept_while_a_battle_is_fought_on_it(game, gm):
    yard, pit = saved(game, gm, image="picture"), saved(game, gm, "Pit", image="another")
    with loaded(game, Initiative=(6, 1)):
        fight = starting.start(
            game, [fighter(game), foe(game)], "Brawl", setup=Setup(field="saved", saved=yard.id)
        )
    assert game.get(Battlefield, fight.battlefield).backdrop == saved_fields.backdrop_of(game, yard).id
    saved_fields.delete(game, pit)
    with refused("Brawl is being fought on its picture"):
        saved_fields.delete(game, yard)
    change(game, fight, over=True)
    saved_fields.delete(game, yard)
    assert [*game.all(SavedField), *game.all(Backdrop)] == []
