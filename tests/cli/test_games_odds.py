import json

import pytest
from typer.testing import CliRunner

from bot.cli import app


def run(line):
    return CliRunner().invoke(app, ["odds", *line.split(), "--json"])


@pytest.mark.parametrize(
    ("line", "outcomes"),
    [
        ("hero --ocv -1 --dcv 0", {"hit": "1/2", "miss": "1/2"}),
        ("hellspace --dice 2", {"crisis": "1/4", "mess": "4/9", "success": "11/36"}),
        (
            "warphammer --die d6 --armour 1 --hp 3 --war 2",
            {"unharmed": "1/6", "hurt": "1/2", "wounded": "1/120", "critical": "19/120", "dead": "1/6"},
        ),
        (
            "arkbound --precision 2 --toughness 2.5 --damage-bonus 1 --armour 1 --cover-guile 2",
            {"miss": "109/144", "wounded": "35/432", "incapacitated": "35/432", "killed": "35/432"},
        ),
    ],
)
def test_each_game_has_its_kind_of_odds(line, outcomes):
    assert json.loads(run(line).output) == {"outcomes": outcomes}


@pytest.mark.parametrize(
    "line",
    ["hellspace --dice 0", "warphammer --die 2d6 --hp 1 --war 1", "arkbound --precision 2 --toughness nan"],
)
def test_a_number_that_makes_no_sense_is_refused(line):
    assert run(line).exit_code == 2
