"""Homebrew monsters from a file: 5etools JSON, or stat blocks as text."""

from bot.importers.monsters.reader import read_monsters

__all__ = ["read_monsters"]
