"""The phrases of an area that lasts: ink, gas, darkness, a whirlwind or a wall."""

from dataclasses import replace

from rules.content.prose.phrasebook import Phrasebook, Said
from rules.content.prose.reading import Reading
from rules.content.prose.words import FEET, USER, find
from rules.grid import Shape
from rules.model import Aim, Area, Cloud, Tag
from rules.terms import ROUNDS_IN

_TIME = r"(?P<count>\d{1,2}) (?P<unit>round|minute|hour)s?"
_UNTIL_ITS_NEXT_TURN = 2  # ends of a round

phrase = Phrasebook()


def read_cloud(reading: Reading, sentence: str) -> bool:
    """Reads the sentence in which one appears, or returns False if this is not such."""
    if wall := find(rf"forms an opaque wall [^.]{{1,60}} within {FEET}", sentence):
        reading.set(cloud=Cloud(wall=True), range=int(wall[1]), script="lasting cloud")
        return True
    radius = find(rf"{FEET}[ -]radius", sentence)
    if not radius or not find(r"\b(?:extends|expels|forms)\b", sentence) or "DC" in sentence:
        return False
    point = find(rf"point [^.]{{0,60}}?within {FEET}", sentence)
    dark = "darkness" in sentence
    cloud = Cloud(obscures=dark, dark=dark, follows="moves with it" in sentence)
    reading.set(area=Area(Shape.SPHERE, int(radius[1])), cloud=cloud, script="lasting cloud")
    reading.set(range=int(point[1]) if point else 0, aim=Aim.ENEMY if point else Aim.SELF)
    if find("underwater", sentence):
        reading.remark("It works only underwater")
    return True


def _change(reading: Reading, said: Said, **changes: bool) -> bool:
    if cloud := reading.action.cloud:
        reading.set(cloud=replace(cloud, **changes))
        if said.groupdict().get("count"):
            reading.set(rounds=int(said["count"]) * ROUNDS_IN[said["unit"].lower()])
    return cloud is not None


@phrase(
    r"(?:the|that|its) area is (?P<how>heavily|lightly) obscured"
    rf"(?P<others> to creatures other than the \w{{1,20}})?(?: for {_TIME})?"
)
def _obscured(reading: Reading, said: Said) -> bool:
    heavily = said["how"].lower() == "heavily"
    return _change(reading, said, obscures=heavily, spares_user=bool(said["others"]))


@phrase(rf"(?:it|the \w{{1,20}}) (?:lasts for {_TIME}|spreads around corners)")
def _lasting(reading: Reading, said: Said) -> bool:
    return _change(reading, said)


@phrase(
    rf"the \w{{1,20}} lasts as long as {USER}maintains concentration(?:, up to {_TIME})?"
    r"(?: \(as if concentrating on a spell\))?"
)
def _concentration(reading: Reading, said: Said) -> bool:
    reading.set(concentration=True, rounds=None)
    return _change(reading, said)


@phrase(rf"which otherwise disappears at the end of {USER}next turn")
def _fleeting(reading: Reading, said: Said) -> bool:
    reading.set(rounds=_UNTIL_ITS_NEXT_TURN)
    return _change(reading, said)


@phrase(
    r"(?:any|each) creature(?: (?:other than|but) the \w{1,20})? that (?:(?:starts|ends) its turn "
    r"(?:there|in th\w\w? \w{1,20})|(?P<enters>enters the \w{1,20}))"
)
def _whoever_is_in_it(reading: Reading, said: Said) -> bool:
    return _change(reading, said, at_once=bool(said["enters"]))


@phrase(r"after releasing [\w ]{1,20}, [\w ]{1,30} can use the dash action as a bonus action")
def _darting_off(reading: Reading, said: Said) -> bool:
    reading.set(tags=reading.action.tags | {Tag.DASH})
    return _change(reading, said)


@phrase(
    r"(?:or until |although )?(?P<note>a (?:strong|significant) (?:wind|current) "
    r"(?:can disperse|disperses) (?:it|the \w{1,20})|darkvision can't penetrate [^.]{1,100}"
    r"|if any of the darkness overlaps [^.]{1,200}"
    rf"|{USER}can move the \w{{1,20}} up to \d{{1,3}} feet as an action[^.]{{0,100}}"
    r"|the \w{1,20} ends if [\w ]{1,30} loses sight of it)"
)
def _weather(reading: Reading, said: Said) -> bool:
    reading.remark(said["note"])
    return _change(reading, said)


def _is_a_wall(reading: Reading) -> bool:
    return reading.action.cloud is not None and reading.action.cloud.wall


@phrase(
    rf"the wall is [\w ]{{1,20}} thick and up to {FEET} long[^.,]{{0,40}}"
    r"(?:, or it's ([^.]{1,80}))?"
)
def _length(reading: Reading, said: Said) -> bool:
    reading.set(area=Area(Shape.LINE, int(said[1])))
    if said[2]:
        reading.remark(f"The bot lays it straight, and not as {said[2]}")
    return _is_a_wall(reading)


@phrase(
    r"when the wall appears, each creature in its space is pushed out [^.]{1,40}"
    r"|the creature chooses which side of the wall [^.]{1,80}"
    r"|or until [\w ]{1,30} is incapacitated or dies"
)
def _what_walls_do(reading: Reading, said: Said) -> bool:
    return _is_a_wall(reading)


@phrase(
    r"the wall can be damaged and breached[^.]{1,200}|if a section is destroyed, [^.]{1,120}"
    r"|(?:whenever a creature finishes moving through )?the frigid air [^.]{1,250}"
)
def _breaching(reading: Reading, said: Said) -> bool:
    reading.remark(said[0])
    return _is_a_wall(reading)
