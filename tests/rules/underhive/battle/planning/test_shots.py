"""Autopilot's best shot. Gangs here are one casualty from a bottle test, which makes felling worth 1.25."""

from math import sqrt

import pytest

from rules.underhive.battle.field.squares import parse
from rules.underhive.battle.planning.survey import Survey
from rules.underhive.battle.state.actors import update
from rules.underhive.battle.state.orders import Step
from rules.underhive.battle.state.records import Cloud, Objective, Watch
from tests.rules.underhive.battle.maps import battle_of
from tests.rules.underhive.battle.planning.scenes import DOWN, LONG, PINNED, SHORT, alone
from tests.rules.underhive.builders import fighter, foe

# Grub is second of four in the order, so pinning her is worth 1 + 0.5 * (2 * 3/4 - 1) times her turn.
SOON = 1.25
# A lasgun at long range and at short, against a foe in the open who has no gun.
FAR, NEAR = 1.25 * 5 / 24 + 0.06 * SOON / 2, 1.25 * 5 / 18 + 0.06 * SOON * 2 / 3
# A foe who is pinned already is worth 0.8, which leaves just the chance to fell her.
FELL_WITH_STRENGTH_4 = 2 / 3 * 5 / 6


def duel(game, square, own=("lasgun",), signs=(), others=(), **facts):
    where = {fighter(game, "Vex", "heavy", kit=own): "F1", foe(game, **facts): square}
    return alone(game, where | dict(others), signs)


def best(vex, square="F1"):
    shot = Survey(vex).gunnery.best_shot(parse(square))
    return shot[0] if shot else None


@pytest.mark.parametrize(
    ("square", "facts", "worth"),
    [
        ("F13", {}, NEAR),
        ("F14", {}, FAR),
        ("F25", {}, FAR),
        ("F26", {}, None),
        ("F20", {"signs": {"F19": "X"}}, 1.25 * 5 / 48 + 0.06 * SOON / 2),
        ("F20", {"signs": {"F10": "#"}}, None),
        ("F20", {"body": PINNED}, 1.25 * 5 / 24 * 0.8),
        ("F20", {"body": DOWN}, 5 / 24 * 0.1 + 0.15 / 2 * 0.1),
        ("F20", {"kit": ["autogun"]}, 1.25 * 5 / 24 + (0.06 + 1.3 * LONG) * SOON / 2),
        ("F4", {"own": ["krak"]}, 0.85 * (1.25 * 25 / 108 + 0.06 * SOON / 3)),
        ("F4", {"own": ["web_pistol"]}, 0.25),
        ("F4", {"own": ["smoke"]}, None),
        ("F8", {"own": ["flamer"], "signs": {"F7": "X"}}, 1.25 * FELL_WITH_STRENGTH_4 + 0.06 * SOON),
        ("F8", {"own": ["heavy_stubber"], "toughness": 8}, 15 / 16 * 0.06 * SOON),
    ],
)
def test_a_shot_is_worth_felling_its_target_and_the_turn_that_she_loses(game, square, facts, worth):
    assert best(duel(game, square, **facts)[0]) == pytest.approx(worth)


def test_it_is_worth_more_to_pin_a_foe_on_overwatch(game):
    vex, grub = duel(game, "F20")
    grub.change(watch=Watch("east"))
    assert best(vex) == pytest.approx(FAR + 0.15 / 2)


def test_it_is_worth_more_to_pin_a_foe_who_has_a_better_shot_at_a_friend(game):
    vex, *_ = duel(game, "F20", kit=["autogun"], others={fighter(game, "Nix"): "K20"})
    assert best(vex) == pytest.approx(1.25 * 5 / 24 + (0.06 + 1.3 * SHORT) * 1.3 / 2)


def test_a_foe_who_carries_the_loot_is_worth_double(game):
    vex, grub = duel(game, "F4", ["web_pistol", "lasgun"])
    update(game, battle_of(game).id, objectives=(Objective("loot", holder=grub.id),))
    shot = Step("shoot", target=grub.id, means="lasgun:0", finish=True)
    assert Survey(vex).gunnery.best_shot(vex.at) == (pytest.approx(2 * NEAR), shot)
    vex.change(jammed=("lasgun",))
    assert best(vex) == pytest.approx(2 * 0.25)


def test_a_gun_that_must_be_braced_has_a_shot_from_another_square_only_later(game):
    vex, _ = duel(game, "F20", ["lascannon"], body=PINNED)
    worth = 1 / 2 * 5 / 6
    assert (best(vex), best(vex, "F2")) == pytest.approx((worth, None))
    assert Survey(vex).gunnery.prospect(parse("F2")) == pytest.approx(worth)


def test_a_blast_is_no_reason_to_choose_a_square(game):
    vex, _ = duel(game, "F20", ["heavy_plasma"])
    assert Survey(vex).gunnery.prospect(vex.at) == 0


@pytest.mark.parametrize(("gear", "worth"), [([], None), (["photo_visor"], FAR)])
def test_she_fires_through_smoke_only_with_a_visor(game, gear, worth):
    vex, _ = duel(game, "F20", ["lasgun", *gear])
    update(game, battle_of(game).id, clouds=(Cloud(parse("F3"), "smoke", 0),))
    assert (best(vex), best(vex, "L1")) == pytest.approx((worth, FAR))


@pytest.mark.parametrize(
    ("make", "square", "times"), [(foe, "F7", 1.7), (foe, "P7", 1), (fighter, "F3", None)]
)
def test_a_template_gains_by_each_other_foe_under_it_and_spares_a_friend(game, make, square, times):
    vex, _, other = duel(game, "F6", ["flamer"], others={make(game, "Other"): square}, body=PINNED)
    other.change(body=PINNED)
    assert best(vex) == pytest.approx(times and times * FELL_WITH_STRENGTH_4)


def test_she_throws_a_grenade_only_from_outside_its_blast(game):
    vex, _ = duel(game, "F5", ["frag"])
    gunnery = Survey(vex).gunnery
    throws = [bool(gunnery.best_shot(parse(at))) for at in ("F1", "F2", "F3", "D4", "D3")]
    assert throws == [True, True, False, False, True]


@pytest.mark.parametrize(
    ("others", "sharing"), [(["J20"], 2), (["K20"], 1), (["G20", "H20"], 3), (["G20", "H20", "I20"], 3)]
)
def test_a_burst_is_worth_more_where_foes_stand_within_4_m(game, others, sharing):
    """Each of its 2D3 shots fells 5 times in 18."""
    beside = {foe(game, at, body=PINNED): at for at in others}
    vex, *_ = duel(game, "F20", ["heavy_stubber"], others=beside, body=PINNED)
    unharmed = sum((13 / 18) ** shots for shots in (1, 2, 3)) / 3
    focus = 1.25 if len(others) < 3 else 1
    assert best(vex) == pytest.approx(focus * 0.8 * (1 - unharmed**2) * (1 + 0.4 * (sqrt(sharing) - 1)))


def watch(vex):
    found = Survey(vex).gunnery.overwatch()
    return found and (pytest.approx(found[0]), pytest.approx(found[1]), found[2].facing)


@pytest.mark.parametrize(
    ("square", "signs", "worth"),
    [
        ("F21", {}, NEAR),
        ("F22", {}, FAR),
        ("F22", {"F13": "X"}, 1.25 * 5 / 24 * 3 / 4 + 0.06 * SOON / 2),
    ],
)
def test_overwatch_expects_a_foe_with_no_shot_to_run_at_her_and_to_leave_cover_on_the_way(
    game, square, signs, worth
):
    assert watch(duel(game, square, signs=signs)[0]) == (0.4 * 0.6 * worth, 0.6, "south")


@pytest.mark.parametrize(
    ("square", "facts"),
    [
        ("F26", {"own": ["autopistol"]}),
        ("F20", {"body": PINNED}),
        ("F20", {"body": DOWN}),
        ("F20", {"signs": {"A5:Z5": "#"}}),
        ("F20", {"signs": {"F19": "#", "E20": "#", "G20": "#", "F21": "#"}}),
        ("F11", {"own": ["frag"]}),
    ],
)
def test_she_does_not_watch_for_a_foe_who_will_not_come_into_her_sights(game, square, facts):
    assert watch(duel(game, square, **facts)[0]) is None


def test_she_watches_for_a_foe_whose_run_would_end_just_in_range(game):
    vex, _ = duel(game, "F25", ["autopistol"])
    assert watch(vex) == (0.4 * 0.6 * FAR, 0.6, "south")
    update(game, battle_of(game).id, clouds=(Cloud(parse("F5"), "smoke", 0),))
    assert watch(vex) is None


@pytest.mark.parametrize(("kit", "moves"), [("autogun", True), ("heavy_stubber", False)])
def test_a_foe_who_has_a_shot_only_shifts_a_little_and_a_braced_one_not_at_all(game, kit, moves):
    vex, *_ = duel(game, "F20", role="heavy", kit=[kit], others={fighter(game, "Nix"): "K20"})
    worth = 1.25 * 5 / 24 + (0.06 + 1.3 * SHORT) * 1.3 / 2
    assert watch(vex) == ((0.4 * 0.35 * worth, 0.35, "south") if moves else None)


@pytest.mark.parametrize(("square", "in_cone"), [("G25", True), ("AD1", False)])
def test_she_faces_her_best_chance_and_counts_the_others_there_if_it_fails(game, square, in_cone):
    """Grub and Rat are second and third of five."""
    vex, *_ = duel(game, "F21", others={foe(game, "Rat"): square})
    grub, rat = 1.25 * 5 / 18 + 0.06 * 1.3 * 2 / 3, 1.25 * 5 / 24 + 0.06 * 1.1 / 2
    second = 0.4 * 0.6 if in_cone else 0
    assert watch(vex) == (0.4 * (0.6 * grub + second * rat), 0.6 + second, "south")
