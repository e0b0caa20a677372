import json
import subprocess
import sys
from fractions import Fraction

import pytest
from typer.testing import CliRunner

from bot.cli import app


def odds(arguments):
    printed = CliRunner().invoke(app, f"odds {arguments} --json").stdout
    outcomes = {name: Fraction(chance) for name, chance in json.loads(printed)["outcomes"].items()}
    assert sum(outcomes.values()) == 1
    return outcomes


def test_totals_below_zero_are_named_with_their_sign_and_others_with_none():
    assert odds("dice -1+d3") == dict.fromkeys("012", Fraction(1, 3))
    assert set(odds("dice d2-2")) == {"-1", "0"}


def test_a_shot_follows_cover_then_a_worsened_save():
    found = odds("shoot --bs 4 --strength 4 --toughness 3 --cover 5 --save 4 --save-mod -1")
    assert list(found) == ["miss", "no_wound", "saved", "wounded", "flesh_wound", "down", "out"]
    assert found["out"] == Fraction(2, 3) * Fraction(2, 3) * Fraction(2, 3) * Fraction(2, 3) * Fraction(1, 6)


def test_level_fighters_draw_only_on_the_same_face():
    assert odds("melee --dice 1 --ws 3 --initiative 3 --foe-dice 1 --foe-ws 3 --foe-initiative 3")[
        "0"
    ] == Fraction(1, 6)


def test_the_shadow_in_the_warp_at_leadership_7():
    assert odds("power --leadership 7 --shadow") == {
        "success": Fraction(17, 54),
        "success_perils": Fraction(1, 216),
        "failure": Fraction(131, 216),
        "failure_perils": Fraction(2, 27),
    }


@pytest.mark.parametrize(
    "arguments", ["roll 1d", "odds dice d0", "odds shoot --bs 3 --strength 3 --toughness 3 --damage x"]
)
def test_bad_input_is_one_line_on_standard_error(arguments):
    result = CliRunner().invoke(app, arguments)
    assert (result.exit_code, result.stdout, len(result.stderr.splitlines())) == (2, "", 1)


@pytest.mark.parametrize(
    "arguments", ["roll 2d6", "odds power --leadership 7", "simulate campaign --gangs 2 --turns 1"]
)
def test_verbs_that_need_no_discord_or_database_import_neither(arguments):
    script = "import sys; from bot.cli import app; app(standalone_mode=False); print(*sys.modules)"
    ran = subprocess.run(
        [sys.executable, "-c", script, *arguments.split()], capture_output=True, text=True, check=True
    )
    assert {"discord", "sqlalchemy", "asyncpg"}.isdisjoint(ran.stdout.split())
