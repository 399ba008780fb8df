"""Sensible orders for creatures that no one is steering: the GM's fill-in, and the forecast."""

from rules.rounds.orders.autopilot.kits import Armoury
from rules.rounds.orders.autopilot.outlook import is_standing
from rules.rounds.orders.autopilot.piloting import Autopilot

__all__ = ["Armoury", "Autopilot", "is_standing"]
