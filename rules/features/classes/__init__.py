"""Class features. `rules.characters.progression` says who has each, and from what level."""
