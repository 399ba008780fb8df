"""XP that a GM awards by hand, and the news that someone can go up a level."""

from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction

from bot.store.characters import Character
from rules.characters import next_level_xp
from rules.model import PARTY, Event, Kind
from rules.names import fold, pick
from rules.refusals import Refusal

MOST_XP = 1_000_000


def shares(
    everyone: list[Character], who: str, amount: Fraction, *, split: bool, by_level: bool
) -> dict[int, Fraction]:
    """What each character named gets: the whole amount, or its part of it."""
    if not amount or abs(amount) > MOST_XP:
        raise Refusal(f"Award up to {MOST_XP:,} XP, or a negative amount to take some back.")
    weights = {c.id: c.build.level if by_level else 1 for c in _named(everyone, who)}
    total = sum(weights.values())
    return {c: amount * weight / total if split else amount for c, weight in weights.items()}


def story(everyone: Iterable[Character], earned: Mapping[int, Fraction]) -> Iterator[Event]:
    for character in everyone:
        if (xp := earned.get(character.id)) is None:
            continue
        if character.xp + xp < 0:
            raise Refusal(f"{character.name} has only {_shown(character.xp)} XP. Take back less.")
        change = f"{'gains' if xp > 0 else 'loses'} {_shown(abs(xp))} XP"
        yield Event(Kind.XP, f"{character.name} {change}, and has {_shown(character.xp + xp)}.")


def promotions(everyone: Iterable[Character], earned: Mapping[int, Fraction]) -> Iterator[Event]:
    for character in everyone:
        needed = next_level_xp(character.build)
        if needed and character.xp < needed <= character.xp + earned.get(character.id, 0):
            yield Event(Kind.XP, f"{character.name} can go up a level with /character level.")


def _named(everyone: list[Character], who: str) -> list[Character]:
    if not everyone:
        raise Refusal("This campaign has no characters. Make one with /character create.")
    by_name = {character.name: character for character in everyone}
    if exact := [character for character in everyone if fold(character.name) == fold(who)]:
        return exact
    if fold(who) in ("", PARTY):
        return everyone
    return [pick(name, by_name, "character") for name in who.strip(", ").split(",")]


def _shown(xp: Fraction) -> str:
    return f"{float(xp):,.1f}".removesuffix(".0")
