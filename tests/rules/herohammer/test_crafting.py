from rules.herohammer import crafting
from rules.herohammer.crafting import BrewPlan, GunPlan, Workshop


def test_the_two_worked_examples_of_crafting():
    pistol = GunPlan(pistol=True, shots=4, psl=4, ocv=1)
    assert crafting.modifier(pistol, Workshop(magical=True, superb_shop=True, double_time=True)) == -5
    assert crafting.modifier(BrewPlan(thrown=True, metres=1), Workshop(superb_parts=True)) == -1


def test_the_other_crafting_modifiers_and_costs():
    assert crafting.modifier(GunPlan(pistol=False, killing=False, charges=True), Workshop(dwarven=True)) == 8
    assert crafting.modifier(BrewPlan(killing=True), Workshop()) == -1
    assert list(crafting.DAYS.values()) == [5, 8, 10, 18, 30]
