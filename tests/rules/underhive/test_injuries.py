from itertools import permutations

import pytest

from rules import choices
from rules.errors import Refusal
from rules.play import DAY
from rules.underhive import advancement, availability, gangs, injuries, territory, trading
from rules.underhive.effects import Stats
from rules.underhive.injuries import BodySold, Casualty, FateDecided
from rules.underhive.profiles import profile, rating
from rules.underhive.records import Injury, Offer
from tests.rules.underhive.battle.maps import loaded
from tests.rules.underhive.builders import (
    answer,
    asked,
    fighter,
    foe,
    gang,
    lapse,
    new_game,
    now,
    options,
    rolling,
    stats,
    told,
)

GANGER = Stats(4, 3, 3, 3, 3, 1, 3, 1, 7)
LEFT, RIGHT = 3, 4


def injure(game, who, result, *faces, by=None, story=False):
    with rolling(game, *divmod(result, 10), *faces):
        injuries.roll(game, injuries.Casualty(who.id, by and by.id, story))
    return now(game, who)


def kinds(game, who):
    return [each.kind for each in now(game, who).injuries]


@pytest.mark.parametrize("result", [11, 12, 13, 14, 15, 16])
def test_11_to_16_is_dead(game, result):
    assert injure(game, fighter(game), result).status == "dead"


@pytest.mark.parametrize(
    ("result", "faces", "change"),
    [
        (22, [], Stats(toughness=-1)),
        (23, [LEFT], Stats(move=-1)),
        (26, [LEFT], Stats(bs=-1)),
        (31, [], Stats()),
        (32, [], Stats(leadership=-1)),
        (33, [LEFT, 2], Stats(ws=-1)),
        (65, [], Stats(leadership=1)),
    ],
)
def test_a_lasting_injury_changes_its_characteristic(game, result, faces, change):
    vex = injure(game, fighter(game), result, *faces)
    assert (stats(game, vex), len(vex.injuries)) == (GANGER.plus(change), 1)


@pytest.mark.parametrize(("face", "side"), [(LEFT, "left"), (RIGHT, "right")])
def test_24_weakens_one_arm_and_records_which(game, face, side):
    vex = injure(game, fighter(game), 24, face)
    assert (vex.injuries, stats(game, vex)) == ((Injury("arm_wound", side),), GANGER)


@pytest.mark.parametrize(
    ("result", "effect"),
    [(25, "head_wound"), (34, "old_wound"), (35, "old_wound"), (36, "old_wound"), (64, "causes_fear")],
)
def test_some_injuries_tell_only_in_battle(game, result, effect):
    vex = injure(game, fighter(game), result)
    assert profile(vex, game.catalogue).effects.given == {effect: True}


@pytest.mark.parametrize("result", [41, 42, 43, 44, 45, 46, 51, 52, 53, 54, 55])
def test_41_to_55_is_a_full_recovery(game, result):
    vex = fighter(game)
    assert injure(game, vex, result) == vex


def test_56_makes_her_hate_whoever_dropped_her(game):
    vex, grub, skiv = fighter(game), foe(game), foe(game, "Skiv")
    injure(game, vex, 56, 1, by=grub)
    lapse(game)
    hates = profile(now(game, vex), game.catalogue).hates
    assert (hates(grub.id), hates(skiv.id)) == (True, False)


@pytest.mark.parametrize("result", [61, 62, 63])
def test_61_to_63_makes_her_the_victors_captive_until_she_is_released(result):
    game = new_game(injuries="classic")
    grub = foe(game)
    vex = injure(game, fighter(game), result, by=grub)
    assert (vex.status, vex.captor, availability.unfit(game, vex)) == ("captive", grub.gang, "is a captive")
    gangs.release(game, vex)
    assert availability.unfit(game, now(game, vex)) is None


@pytest.mark.parametrize("result", [56, 61])
def test_with_no_victor_there_is_nobody_to_hate_or_be_held_by(game, result):
    vex = fighter(game)
    assert injure(game, vex, result) == vex


def test_66_brings_d6_experience(game):
    vex = injure(game, fighter(game), 66, 5)
    assert (vex.xp, vex.injuries) == (31, ())


def test_21_rolls_d6_more_and_rerolls_dead_recovered_and_itself(game):
    vex = injure(game, fighter(game), 21, 2, *(1, 1), *(2, 2), *(4, 4), *(2, 1), *(3, 2))
    assert (vex.status, kinds(game, vex)) == ("active", ["chest_wound", "shell_shock"])


def test_a_66_among_multiple_injuries_cancels_the_rest(game):
    vex = injure(game, fighter(game), 21, 3, *(2, 2), *(6, 6), *(3, 2), 4)
    assert (vex.injuries, vex.xp) == ((), 30)


def test_multiple_injuries_can_both_maim_and_capture(game):
    vex = fighter(game)
    injure(game, vex, 21, 1, by=foe(game))
    lapse(game, 2, *(6, 1), *(2, 2))
    assert (now(game, vex).status, kinds(game, vex)) == ("captive", ["chest_wound"])


def test_losing_both_eyes_ends_her_fighting(game):
    vex = fighter(game)
    injure(game, vex, 26, LEFT)
    assert availability.unfit(game, injure(game, vex, 26, LEFT)) is None
    assert availability.unfit(game, injure(game, vex, 26, RIGHT)) == "is blind"


def test_being_deafened_twice_costs_one_initiative_and_no_more(game):
    vex = fighter(game)
    assert [stats(game, injure(game, vex, 31)).initiative for _ in range(3)] == [3, 2, 2]


def test_fingers_add_up_per_hand_and_four_make_it_useless(game):
    vex = fighter(game)
    injure(game, vex, 33, LEFT, 3)
    assert len(profile(injure(game, vex, 33, RIGHT, 3), game.catalogue).hands) == 2
    assert profile(injure(game, vex, 33, LEFT, 1), game.catalogue).hands == ["right"]


def test_no_characteristic_goes_below_one(game):
    assert stats(game, fighter(game, injuries=(Injury("chest_wound"),) * 5)).toughness == 1


def test_impressive_scars_pass_the_maximum_up_to_ten(game):
    vex = fighter(game, role="leader")
    assert [stats(game, injure(game, vex, 65)).leadership for _ in range(3)] == [9, 10, 10]


@pytest.mark.parametrize(
    ("result", "shift", "reach"),
    [
        (22, 2, ["dead", "multiple", "chest_wound", "leg_wound", "arm_wound"]),
        (26, 1, ["head_wound", "blinded_eye", "deafened"]),
        (11, 6, ["dead", "multiple"]),
        (66, 3, ["captured", "horrible_scars", "impressive_scars", "survives"]),
    ],
)
def test_the_victor_may_shift_up_to_d6_rows_stopping_at_the_ends(game, result, shift, reach):
    grub = foe(game)
    injure(game, fighter(game), result, shift, by=grub)
    assert (options(game), asked(game)[0].owner) == (reach, grub.player)


def test_the_victors_answer_is_what_happens(game):
    vex = injure(game, fighter(game), 22, 2, by=foe(game))
    assert availability.unfit(game, vex) == "is waiting on a serious injury"
    answer(game, "dead")
    assert now(game, vex).status == "dead"


def test_with_no_answer_there_is_no_shift(game):
    vex = injure(game, fighter(game), 22, 6, by=foe(game))
    lapse(game)
    assert kinds(game, vex) == ["chest_wound"]


def test_a_shift_that_could_change_nothing_is_not_asked(game):
    injure(game, fighter(game), 46, 5, by=foe(game))
    assert not asked(game)


def test_classic_injuries_have_no_shift_and_swap_deafness_and_shell_shock():
    game = new_game(injuries="classic")
    vex, grub = fighter(game), foe(game)
    assert stats(game, injure(game, vex, 32, by=grub)) == GANGER._replace(initiative=2)
    injure(game, vex, 31, by=grub)
    assert stats(game, injure(game, vex, 31, by=grub)) == GANGER._replace(initiative=2, leadership=6)


def test_in_a_story_a_character_dies_only_when_the_gm_confirms_it(game):
    vex = injure(game, fighter(game, character=True), 11, story=True)
    assert (vex.status, asked(game)[0].owner) == ("active", None)
    answer(game, "dead")
    assert now(game, vex).status == "dead"


def test_if_the_gm_says_nothing_she_lives(game):
    vex = injure(game, fighter(game, character=True), 11, story=True)
    lapse(game)
    assert availability.unfit(game, now(game, vex)) is None


def test_a_victor_cannot_shift_past_the_gms_say(game):
    vex = injure(game, fighter(game, character=True), 22, 2, by=foe(game), story=True)
    answer(game, "dead")
    assert (now(game, vex).status, asked(game)[0].owner) == ("active", None)


@pytest.mark.parametrize(("character", "story"), [(False, True), (True, False)])
def test_other_deaths_need_no_confirming(game, character, story):
    assert injure(game, fighter(game, character=character), 11, story=story).status == "dead"


def test_when_a_veteran_dies_the_rating_drops_by_all_of_her(game):
    fighter(game, "Mara")
    vex = fighter(game, kit=["lasgun"], xp=61, advances=("ws", "bs", "wounds", "skill"))
    assert rating(game, gang(game)) == (50 + 26) + (50 + 25 + 61)
    injure(game, vex, 11)
    assert rating(game, gang(game)) == 50 + 26


def test_the_dead_take_no_advance(game):
    vex = fighter(game, xp=31)
    with rolling(game, 1, 2):
        advancement.advance(game, vex)
    injure(game, vex, 11)
    assert not asked(game)
    with pytest.raises(Refusal, match="is dead"):
        advancement.advance(game, now(game, vex))


@pytest.mark.parametrize("order", list(permutations(["advance", "injury", "bionic"])))
def test_an_advance_an_injury_and_a_bionic_come_to_the_same_in_any_order(game, order):
    vex = fighter(game, xp=61, advances=("bs", "bs"), character=True, credits=60)
    game.put(Offer(game.new_id(), vex.gang, "bionic_eye", 60))
    for step in order:
        if step == "advance":
            with rolling(game, 3, 3, 6):
                advancement.advance(game, now(game, vex))
        elif step == "injury":
            injure(game, vex, 26, LEFT)
        else:
            trading.buy(game, now(game, vex), game.catalogue.items["bionic_eye"])
    assert stats(game, vex) == GANGER._replace(bs=6)


def test_one_bionic_cancels_only_one_injury(game):
    legs = Injury("leg_wound", "left"), Injury("leg_wound", "right")
    assert stats(game, fighter(game, kit=["bionic_leg"], injuries=legs)).move == 3


def test_a_concealed_blade_kills_a_story_character_only_when_the_gm_confirms_it():
    game = new_game(injuries="classic")
    vex = fighter(game, character=True, kit=["concealed_blade"])
    injure(game, vex, 61, 1, by=foe(game), story=True)
    assert (now(game, vex).status, asked(game)[0].owner) == ("active", None)


def test_nothing_more_happens_to_a_captive_who_dies_by_her_concealed_blade():
    game = new_game(injuries="classic")
    injure(game, fighter(game, kit=["concealed_blade"]), 21, 2, *(6, 1), *(2, 2), 1, by=foe(game))
    assert game.events[-1].event.fate == "dead"


@pytest.mark.parametrize(
    ("medic", "faces", "needed", "status"),
    [
        (True, (1, 1, 4, 1), True, "active"),
        (True, (1, 1, 1, 1), True, "dead"),
        (True, (4, 1), False, "active"),
        (False, (1, 1), False, "dead"),
    ],
)
def test_a_medic_rolls_a_death_again_once(game, medic, faces, needed, status):
    vex = fighter(game)
    with rolling(game, *faces):
        assert injuries.roll(game, Casualty(vex.id, None, story=False), medic=medic) == needed
    assert now(game, vex).status == status


@pytest.mark.parametrize(
    ("prefer", "kind"), [(["dead", "leg_wound", "multiple"], "leg_wound"), (["dead"], "chest_wound")]
)
def test_a_victors_standing_order_takes_its_first_choice_within_reach(game, prefer, kind):
    vex = fighter(game)
    with loaded(game, 1, Serious_injury=(2, 2)):
        injuries.roll(game, Casualty(vex.id, foe(game).id, story=False), prefer=prefer)
    assert (kinds(game, vex), asked(game)) == ([kind], [])


def test_shifts_that_are_left_too_long_lapse_together(game):
    for name in ("Vex", "Nix"):
        injure(game, fighter(game, name), 22, 1, by=foe(game))
    game.now = 2 * DAY
    lapse(game)
    assert not asked(game)


def test_the_gm_has_a_week_to_confirm_a_death(game):
    injure(game, fighter(game, character=True), 11, story=True)
    assert told(game, choices.Asked)[0].by == 7 * DAY


def test_a_hand_loses_d3_fingers_and_no_other_injury_any(game):
    vex = fighter(game)
    injure(game, vex, 33, RIGHT, 3)
    assert game.events[-1].rolls[-1].sides == 3
    assert injure(game, vex, 22).injuries == (Injury("hand_injury", "right", 3), Injury("chest_wound"))


def test_only_a_bitter_enemy_names_her_victor():
    game = new_game(injuries="classic")
    assert injure(game, fighter(game), 22, by=foe(game)).injuries == (Injury("chest_wound"),)


@pytest.mark.parametrize(
    ("face", "status", "kit"),
    [
        (1, "dead", "lasgun bionic_eye knife"),
        (2, "captive", "lasgun bionic_eye knife"),
        (3, "active", "bionic_eye knife"),
        (4, "active", "lasgun bionic_eye knife"),
        (6, "active", "lasgun bionic_eye knife"),
    ],
)
def test_a_concealed_blade_is_tried_once(face, status, kit):
    game = new_game(injuries="classic")
    vex = injure(game, fighter(game, kit=["concealed_blade", "lasgun", "bionic_eye"]), 61, face, by=foe(game))
    assert (vex.status, vex.kit) == (status, tuple(kit.split()))


def test_an_escape_artist_gets_away_with_all_her_kit():
    game = new_game(injuries="classic")
    vex = fighter(game, kit=["concealed_blade"], skills=["escape_artist"])
    assert (injure(game, vex, 61, by=foe(game)), told(game, FateDecided)) == (
        vex,
        [FateDecided(vex.id, "escaped")],
    )


def test_a_friendly_doc_pays_d6_times_five_for_a_body(game):
    vex = fighter(game)
    territory.gain(game, vex.gang, "friendly_doc")
    injure(game, vex, 11, 4)
    assert (gang(game).credits, told(game, BodySold)) == (20, [BodySold(vex.gang, 20)])
