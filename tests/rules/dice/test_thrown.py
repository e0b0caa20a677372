import hashlib
import os
import subprocess
import sys
from collections import Counter

import pytest

from rules.dice import Chart, KeyedDice, RandomDice, Roll, ScriptedDice, entropy
from rules.dice.thrown import commitment
from rules.errors import Refusal


def hmac_sha256(secret, message):
    """RFC 2104, by hand."""
    key = secret.ljust(64, b"\0")
    inner = hashlib.sha256(bytes(byte ^ 0x36 for byte in key) + message.encode()).digest()
    return int(hashlib.sha256(bytes(byte ^ 0x5C for byte in key) + inner).hexdigest(), 16)


def test_keyed_dice_can_be_recomputed_from_the_secret():
    dice = KeyedDice(b"secret", "turn 3", 40)
    faces = dice.throw(5, 6, "a") + dice.throw(5, 6, "b")
    assert list(faces) == [hmac_sha256(b"secret", f"turn 3:{n}") % 6 + 1 for n in range(40, 50)]
    assert dice.counter == 50


@pytest.mark.parametrize("sides", [2**255 + 1, 3 * 2**254 + 1], ids=["half", "three quarters"])
def test_keyed_dice_skip_values_that_would_favour_low_faces(sides):
    dice = KeyedDice(b"secret", "x", 0)
    faces = dice.draw(30, sides)
    values = [hmac_sha256(b"secret", f"x:{n}") for n in range(dice.counter)]
    assert dice.counter > 30
    assert faces == [value + 1 for value in values if value < sides]


def test_the_commitment_is_the_sha256_of_the_secret():
    assert commitment(b"abc") == "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad"


def test_faces_are_recorded_as_they_fell_and_handed_over_once():
    dice = ScriptedDice(2, 5, 4)
    assert dice.pool(2, "melee") == (5, 2)
    assert dice.at_least(4, "hit")
    assert dice.take() == (Roll("melee", 6, (2, 5)), Roll("hit", 6, (4,), "4+"))
    assert dice.take() == ()


def test_a_kept_roll_stands_once():
    dice = ScriptedDice(1, 2)
    with dice.replaying([Roll("hit", 6, (6,))]):
        assert [dice.die("wound"), dice.die("hit"), dice.die("hit")] == [1, 6, 2]
    assert [record.kept for record in dice.rolls] == [False, True, False]


def test_a_replay_inside_another_has_its_own_rolls_and_leaves_none_behind():
    dice = ScriptedDice(1, 2)
    with dice.replaying([Roll("hit", 6, (6,)), Roll("wound", 6, (5,))]):
        with dice.replaying([Roll("cover", 6, (4,))]):
            assert dice.die("hit") == 1
        assert dice.die("hit") == 6
    assert dice.die("wound") == 2


def test_a_script_that_runs_out_or_cannot_be_rolled_fails():
    with pytest.raises(LookupError):
        ScriptedDice(1).total(2, "damage")
    for face in (0, 7):
        with pytest.raises(ValueError, match="d6 can't show"):
            ScriptedDice(face).die("hit")


def test_a_seed_repeats_its_stream():
    assert RandomDice(1).draw(50, 6) == RandomDice(1).draw(50, 6) != RandomDice(2).draw(50, 6)


def test_system_faces_are_even():
    seen = Counter(entropy.system_faces(60_000, 6))
    assert sorted(seen) == [1, 2, 3, 4, 5, 6]
    assert all(9_200 < times < 10_800 for times in seen.values())  # Over eight standard deviations.


def test_system_faces_skip_words_that_would_favour_low_faces(monkeypatch):
    monkeypatch.setattr(entropy, "_words", [2**32 - 5, 2**32 - 4, 2**32 - 1])
    assert entropy.system_faces(1, 6) == [6]


def run(script):
    return subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout


@pytest.mark.skipif(not hasattr(os, "fork"), reason="Only Unix forks.")
def test_a_forked_process_rolls_its_own_faces():
    script = """import os, rules.dice
rules.dice.roll("d6")
child = os.fork()
if child:
    os.wait()
print(rules.dice.roll("50d6"))"""
    child, parent = run(script).splitlines()
    assert child != parent


def test_the_dice_import_no_heavy_library():
    assert run("import sys, rules.dice; print({'pydantic', 'discord'} & set(sys.modules))") == "set()\n"


def test_a_check_is_one_d6_and_a_foregone_one_rolls_nothing():
    dice = ScriptedDice(1, 6, 3)
    assert [dice.at_least(target, "hit") for target in (1, 2, 6, 7)] == [True, False, True, False]
    assert dice.at_most(3, "nerve")
    assert [(each.sides, each.why) for each in dice.rolls] == [(6, "2+"), (6, "6+"), (6, "3 or less")]


def test_a_chart_is_rolled_on_one_d6_and_its_rows_may_be_given_in_any_order():
    dice, chart = ScriptedDice(2, 3), Chart({6: "gold", 2: "rats"})
    assert [dice.chart(chart, "loot") for _ in range(2)] == ["rats", "gold"]
    assert dice.rolls[0] == Roll("loot", 6, (2,))


def test_one_throw_has_at_most_ten_thousand_dice():
    assert ScriptedDice(*[1] * 10_000).total(10_000, "horde") == 10_000
    with pytest.raises(Refusal, match="up to 10,000"):
        ScriptedDice().total(10_001, "horde")
