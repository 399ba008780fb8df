"""Homebrew from a file: one of our packs, 5etools JSON, or stat blocks."""

from bot.importers.homebrew.reader import Imported, read

__all__ = ["Imported", "read"]
