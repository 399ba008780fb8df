"""The phrases of curses and diseases, which outlast the fight."""

from rules.content.prose.phrasebook import Phrasebook, Said
from rules.content.prose.reading import Reading
from rules.content.prose.words import AMOUNT, dice_of, find
from rules.model import ROUNDS_PER_DAY, Effect

phrase = Phrasebook()


@phrase(r"cursed with (\w{1,20} lycanthropy)")
def _lycanthropy(reading: Reading, said: Said) -> None:
    reading.add(Effect(said[1].lower()))


@phrase(r"cursed(?: with mummy rot|(?= for \d|$| until)| if it is a creature)")
def _cursed(reading: Reading, said: Said) -> None:
    reading.add(Effect("cursed"))


@phrase(
    r"(?P<how>contracts?|infected (?:with|by)|cursed with|afflicted with) (?!a disease\b)"
    r"(?P<what>[\w' -]{1,50}?(?: \((?:see|as)[^()]{1,80}\))?)(?=$|,| and | on a fail)"
)
def _named_affliction(reading: Reading, said: Said) -> None:
    """Its course is in a trait or a sidebar."""
    reading.add(Effect("cursed" if "curse" in said[0].lower() else "diseased"))
    reading.remark(f"It now has {said['what']}")


@phrase(r"diseased|(?:contracts?|infected with) a disease")
def _diseased(reading: Reading, said: Said) -> None:
    reading.add(Effect("diseased"))


@phrase(
    rf"(?:its|the target's) hit point maximum decreases by ({AMOUNT}) (?:for )?every 24 hours"
    r"(?: that elapse)?"
)
def _rotting(reading: Reading, said: Said) -> bool:
    return _wastes(reading, dice_of(said[1]))


@phrase(
    r"every 24 hours that elapse, the \w{1,10} must repeat the saving throw, "
    rf"reducing its hit point maximum by ({AMOUNT}) on a failure"
)
def _sickening(reading: Reading, said: Said) -> bool:
    save = reading.payload.save
    cured = find(r"cured on a success|that elapse, ending the effect", reading.action.text)
    curable = " cures" if cured else ""
    return save is not None and _wastes(reading, f"{dice_of(said[1])} {save.dc}{curable}")


def _wastes(reading: Reading, how: str) -> bool:
    return reading.attach(Effect("wasting", lasts=ROUNDS_PER_DAY, detail=how))
