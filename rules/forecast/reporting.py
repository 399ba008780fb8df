"""A tally in words."""

from rules.forecast.tally import Tally


def summary(tally: Tally) -> list[str]:
    wins = [f"Victory for {s}: {tally.victories[s] / tally.fights:.0%}" for s in tally.sides]
    return wins + [f"{c} dies: {tally.deaths[c] / tally.fights:.0%}" for c in tally.characters]
