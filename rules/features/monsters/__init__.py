"""Monsters' traits, and the effects and scripts that their actions name."""
