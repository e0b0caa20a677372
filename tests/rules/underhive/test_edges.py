"""Rules at the edge of their tables, where a slip of one would otherwise pass."""

import pytest

from rules.dice import ScriptedDice
from rules.underhive import shooting
from rules.underhive.battle.turn.fighter_actions import Fire, Invoke
from rules.underhive.sector.consolidation.income import profit
from tests.rules.underhive.battle.maps import arena, do, need, rolls
from tests.rules.underhive.builders import face_off, fighter, foe


@pytest.mark.parametrize(("face", "passes"), [(1, False), (2, True)])
def test_an_ammo_roll_of_one_fails_whatever_the_bonus(face, passes):
    assert shooting.has_ammo(ScriptedDice(face), 2, bonus=1) == passes


@pytest.mark.parametrize(("metres", "needs"), [(12, "5+"), (13, "5+")])
def test_evade_is_two_worse_at_short_range_and_one_at_long(game, metres, needs):
    """An autogun is +1 to hit up to 12 m, so BS 3 needs 3+ there and 4+ beyond."""
    vex, grub = fighter(game, kit=["autogun"], bs=3), foe(game, skills=["evade"])
    face_off(game, vex, grub)
    do(game, Fire(vex.id, grub.id, range=metres), 1)
    assert need(game, "Hit") == needs


@pytest.mark.parametrize(("level", "damage_dice"), [("1", 0), ("2", 1)])
def test_a_fall_of_three_metres_does_one_wound_and_a_longer_one_a_d6(game, level, damage_dice):
    vex, grub = fighter(game, kit=["lasgun"]), foe(game, wounds=3)
    arena(game, {vex: "A1", grub: "A9"}, {"A9:C12": level})
    do(game, Fire(vex.id, grub.id), 1, Hit=5, Footing=6, Wound=(1, 6))
    assert len(rolls(game, "Damage")) == damage_dice


@pytest.mark.parametrize(("psychic", "saves"), [(False, ["5+"]), (True, [])])
def test_a_daemons_aura_saves_against_all_but_psychic_attacks(game, psychic, saves):
    vex, daemon = (
        fighter(game, role="psyker", kit=["laspistol"], skills=["firebolt"]),
        foe(game, role="daemonette"),
    )
    face_off(game, vex, daemon)
    attack = Invoke(vex.id, daemon.id, power="firebolt") if psychic else Fire(vex.id, daemon.id)
    do(game, attack, 2, Hit=5, Wound=6)
    assert rolls(game, "Wound")
    assert [roll.why for roll in rolls(game, "Ward")] == saves


@pytest.mark.parametrize(
    ("least", "most", "profits"),
    [
        (25, 29, (15, 10, 5, 0, 0, 0, 0)),
        (30, 49, (25, 20, 15, 5, 0, 0, 0)),
        (50, 79, (35, 30, 25, 15, 5, 0, 0)),
        (80, 119, (50, 45, 40, 30, 20, 5, 0)),
        (120, 169, (65, 60, 55, 45, 35, 15, 0)),
        (170, 229, (85, 80, 75, 65, 55, 35, 15)),
        (230, 299, (105, 100, 95, 85, 75, 55, 35)),
        (300, 379, (120, 115, 110, 100, 90, 65, 45)),
        (380, 459, (135, 130, 125, 115, 105, 80, 55)),
        (460, 559, (145, 140, 135, 125, 115, 90, 65)),
        (560, 999, (155, 150, 145, 135, 125, 100, 70)),
    ],
)
def test_profit_goes_by_income_and_by_every_three_fighters(least, most, profits):
    for income in (least, most):
        for sizes in ((1, 4, 7, 10, 13, 16, 19), (3, 6, 9, 12, 15, 18, 40)):
            assert tuple(profit(income, size) for size in sizes) == profits
