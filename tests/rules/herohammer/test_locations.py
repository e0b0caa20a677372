from rules.dice import ScriptedDice
from rules.herohammer import locations
from rules.herohammer.locations import AIMS


def test_a_loose_aim_rolls_on_the_location_table():
    assert locations.locate(ScriptedDice(2), AIMS["Head Shot"]).name == "Head"
    assert locations.locate(ScriptedDice(6, 6), AIMS["Low Shot"]).name == "Feet"
    assert locations.locate(ScriptedDice(4, 5), AIMS["Body Shot"]).name == "Vitals"
