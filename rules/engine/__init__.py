"""The rules as a pure function: a fight and a command in, a fight and its events out."""

from rules.engine.carrying import vitals
from rules.engine.checks import RollWaits, roll_title
from rules.engine.dispatch import Outcome, apply, camp, is_undoable, start
from rules.engine.downtime import spoken
from rules.engine.preparing import restarted, without_play
from rules.engine.undoing import is_another_map, undo
from rules.rounds.resolution.lifecycle import OrdersMissing

__all__ = [
    "OrdersMissing",
    "Outcome",
    "RollWaits",
    "apply",
    "camp",
    "is_another_map",
    "is_undoable",
    "restarted",
    "roll_title",
    "spoken",
    "start",
    "undo",
    "vitals",
    "without_play",
]
