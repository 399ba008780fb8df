"""The dice language: rolling it, and its odds."""

from rules.dice.distributions import Distribution, distribution, mean, odds, roll_many
from rules.dice.dying import death_odds, death_save
from rules.dice.expressions import bounds, check_expression, comment_on, doubled
from rules.dice.rolls import D20, Roll, d20, faces_of, roll
from rules.dice.source import Dice, Rig
from rules.dice.text import Style

__all__ = [
    "D20",
    "Dice",
    "Distribution",
    "Rig",
    "Roll",
    "Style",
    "bounds",
    "check_expression",
    "comment_on",
    "d20",
    "death_odds",
    "death_save",
    "distribution",
    "doubled",
    "faces_of",
    "mean",
    "odds",
    "roll",
    "roll_many",
]
