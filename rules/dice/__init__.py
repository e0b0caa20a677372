"""Dice: the interface that rules roll through, its kinds, and the notation that players type."""

from rules.dice.exact import OverBudget, odds
from rules.dice.interface import D66, Chart, Dice
from rules.dice.notation.chances import Chances, chances
from rules.dice.notation.reasons import note_on
from rules.dice.notation.rolled import Rolled, roll
from rules.dice.thrown import KeyedDice, RandomDice, Roll, ScriptedDice, ThrownDice

__all__ = [
    "D66",
    "Chances",
    "Chart",
    "Dice",
    "KeyedDice",
    "OverBudget",
    "RandomDice",
    "Roll",
    "Rolled",
    "ScriptedDice",
    "ThrownDice",
    "chances",
    "note_on",
    "odds",
    "roll",
]
