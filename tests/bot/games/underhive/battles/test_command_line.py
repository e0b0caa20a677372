import json

import pytest
from typer.testing import CliRunner

from bot.cli import app


def hivepost(line):
    return CliRunner().invoke(app, line.split())


def test_odds_river_prints_fractions():
    assert json.loads(hivepost("odds river --kind boiling --toughness 3 --json").output)["outcomes"] == {
        "unharmed": "1/2",
        "flesh_wound": "1/4",
        "two_flesh_wounds": "1/6",
        "unconscious": "0/1",
        "out": "1/12",
    }


def test_a_simulated_battle_is_the_same_for_the_same_seed():
    first, again = (hivepost("simulate battle --fighters 4 --seed 2 --river sewage --json") for _ in range(2))
    assert first.output == again.output
    assert {"rounds", "winner", "waits", "waits_by_hand", "defaulted"} <= json.loads(first.output).keys()


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("simulate battle --fighters 0", "from 1 to 60"),
        ("simulate battle --river lava", "Choose from: rolled, harmless"),
        ("odds river --kind lava --toughness 3", "A river is harmless"),
    ],
)
def test_bad_input_is_one_line(line, why):
    result = hivepost(line)
    assert (result.exit_code, why in result.output) == (2, True)
