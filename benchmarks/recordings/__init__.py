"""Seeded fights, written out in full, to show what a change to the rules does to play.

They go through the engine's commands and views alone, so that one recorder fits both checkouts.
"""
