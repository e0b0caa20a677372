"""Run a rule that needs only dice."""

from rules.dice import ScriptedDice


def thrown(faces, rule, *args, **kwargs):
    """The rule must throw exactly these dice."""
    dice = ScriptedDice(*faces)
    result = rule(dice, *args, **kwargs)
    assert not dice.left
    return result
