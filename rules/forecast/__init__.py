"""How a fight is likely to go, from playing it out many times on the real engine."""

from rules.forecast.playing import forecast, forecaster
from rules.forecast.reporting import summary
from rules.forecast.tally import Tally

__all__ = ["Tally", "forecast", "forecaster", "summary"]
