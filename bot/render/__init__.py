"""Turns views into messages and pictures."""
