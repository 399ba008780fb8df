"""Homebrew from a file: one of our packs, an Open5e book, another tool's JSON or stat blocks."""

from bot.importers.homebrew.reader import Imported, read

__all__ = ["Imported", "read"]
