import pytest

from rules.errors import Refusal
from rules.underhive import territory
from rules.underhive.records import Territory
from rules.underhive.sector import hexes
from tests.rules.underhive.builders import (
    asked,
    change,
    gang,
    lapse,
    now,
    options,
    rolling,
    told,
)
from tests.rules.underhive.sector.builders import mapped, own


def held(game, kind, **facts):
    return game.put(Territory(game.new_id(), gang(game).id, kind, **facts))


def kinds(game):
    return [each.key for each in territory.lands_of(game, gang(game).id)]


@pytest.mark.parametrize(
    ("faces", "kind"), [((1, 1), "chem_pit"), ((1, 2), "old_ruins"), ((1, 6), "old_ruins")]
)
def test_a_d66_finds_a_territory_in_public(game, faces, kind):
    with rolling(game, *faces):
        territory.discover(game, gang(game))
    assert (kinds(game), game.events[-1].audience) == ([kind], None)


def test_green_hivers_lead_to_any_territory_on_the_table_and_by_default_to_the_last(game):
    with rolling(game, 6, 6):
        territory.discover(game, gang(game))
    assert (len(options(game)), asked(game)[0].owner) == (17, gang(game).boss)
    lapse(game)
    assert kinds(game) == ["archeotech_hoard"]


def test_with_a_map_laid_territory_is_secret_and_once_play_begins_is_found_only_there():
    game = mapped()
    sector = change(game, hexes.sector_of(game), stage="laid")
    with rolling(game, 1, 1):
        territory.discover(game, gang(game))
    assert game.events[-1].audience == (gang(game).id,)
    change(game, sector, stage="in play")
    with rolling(game):
        territory.discover(game, gang(game))
    assert len(game.all(Territory)) == 1


def test_a_territory_that_changes_forgets_its_dice_on_the_map_or_off_it():
    game = mapped()
    sites = held(game, "archeotech_hoard", dice=4), own(game, gang(game), "C2", "archeotech_hoard", dice=4)
    for site in sites:
        territory.convert(game, site, "old_ruins")
        assert (territory.land_at(game, now(game, site)).key, now(game, site).dice) == ("old_ruins", 0)
    assert [each.spot for each in told(game, territory.LandChanged)] == ["", "C2"]


def test_only_green_hivers_lead_anywhere_and_only_to_what_is_on_the_table(game):
    hivers = held(game, "green_hivers")
    for site, key in ((held(game, "slag"), "workshop"), (hivers, "slave_market"), (hivers, "green_hivers")):
        with pytest.raises(Refusal, match="no Green Hivers"):
            territory.follow_guides(game, site, key)
    territory.follow_guides(game, hivers, "workshop")
    assert now(game, hivers).kind == "workshop"


def test_an_archeotech_hoard_is_dug_with_two_to_six_dice(game):
    hoard = held(game, "archeotech_hoard")
    for dice in (2, 6):
        territory.risk_dice(game, hoard, dice)
        assert now(game, hoard).dice == dice
    for site, dice in ((hoard, 1), (hoard, 7), (held(game, "slag"), 0)):
        with pytest.raises(Refusal, match=f"with {dice} dice"):
            territory.risk_dice(game, site, dice)
