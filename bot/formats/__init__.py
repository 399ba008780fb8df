"""The formats of stored values, as plain JSON, and the way from each to the next."""

from bot.formats.released import Json, release
from bot.formats.upgrades import FORMAT, UPGRADES


def upgraded(root: str, value: Json, written_in: int) -> Json:
    """A value of an earlier format, brought up to this one."""
    for number in range(written_in, FORMAT):
        value = UPGRADES[number].apply(release(number), root, value)
    return value


def current_id(kind: str, name: str, written_in: int) -> str:
    """What an id of an earlier format is called in this one."""
    for number in range(written_in, FORMAT):
        name = UPGRADES[number].aliases[kind].get(name, name)
    return name


__all__ = ["FORMAT", "Json", "current_id", "release", "upgraded"]
