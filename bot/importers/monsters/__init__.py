"""Homebrew monsters from a file: an Open5e book, 5etools JSON, or stat blocks as text."""

from bot.importers.monsters.reader import Imported, read_monsters

__all__ = ["Imported", "read_monsters"]
