import pytest

from rules.dice import ScriptedDice
from rules.herohammer import damage, effects
from rules.herohammer.damage import Damage, Defence, Harm
from rules.herohammer.locations import AIMS


def kind(text):
    return effects.read(text).damage


def test_killing_dice_add_up_to_body_and_a_d3_multiplies_it():
    assert damage.roll(ScriptedDice(2, 3, 4, 2, 3), kind("3½d6 killing")) == Harm(stun=33, body=11)


def test_normal_dice_add_up_to_stun_and_count_body():
    assert damage.roll(ScriptedDice(1, 5, 6), kind("3d6")) == Harm(stun=12, body=3)


@pytest.mark.parametrize(
    ("attack", "rolled", "aim", "taken"),
    [
        ("3d6", Harm(20, 6), None, Harm(12, 0)),
        ("3d6 AP", Harm(20, 6), None, Harm(16, 2)),
        ("2d6 killing", Harm(21, 7), None, Harm(13, 4)),
        ("2d6 killing AP", Harm(21, 7), None, Harm(17, 5)),
        ("2d6 killing", Harm(7, 7), None, Harm(4, 4)),
        ("4d6 NND", Harm(14, 0), None, Harm(14, 0)),
        ("2d6 killing", Harm(35, 7), "Head", Harm(27, 8)),
        ("2d6 killing", Harm(12, 6), "Legs", Harm(4, 1)),
        ("3d6", Harm(20, 6), "Stomach", Harm(18, 0)),
    ],
)
def test_damage_against_pd_5_and_rpd_3(attack, rolled, aim, taken):
    assert damage.after_defences(rolled, kind(attack), Defence(5, 3), AIMS.get(aim)) == taken


def test_resistant_defence_counts_against_normal_damage_too():
    assert damage.after_defences(Harm(14, 4), Damage(4), Defence(2, 6)) == Harm(6, 0)


def test_half_a_normal_die_is_a_d3_that_does_body_half_the_time():
    rolled = [damage.roll(ScriptedDice(face), kind("½d6")) for face in range(1, 7)]
    assert rolled == [Harm(1, 0), Harm(1, 0), Harm(2, 0), Harm(2, 1), Harm(3, 1), Harm(3, 1)]


def test_the_knocked_out_take_twice_the_stun():
    assert damage.after_defences(Harm(10, 3), Damage(3), Defence(2), out=True) == Harm(18, 1)
