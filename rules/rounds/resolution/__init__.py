"""Resolving a wave of orders, one step of the agenda at a time (W2, W3, W7)."""
