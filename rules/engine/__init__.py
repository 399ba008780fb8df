"""The rules as a pure function: a fight and a command in, a fight and its events out."""

from rules.engine.carrying import vitals
from rules.engine.dispatch import Outcome, apply, camp, start
from rules.engine.undoing import undo
from rules.rounds.resolution.lifecycle import OrdersMissing

__all__ = ["OrdersMissing", "Outcome", "apply", "camp", "start", "undo", "vitals"]
