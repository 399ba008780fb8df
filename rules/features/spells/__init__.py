"""The catalogue's entries for spells: their scripts, and the effects that they leave."""
