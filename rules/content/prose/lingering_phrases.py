"""The phrases of curses and diseases, which outlast the fight."""

from rules.content.prose.phrasebook import Phrasebook, Said
from rules.content.prose.reading import Reading
from rules.content.prose.words import AMOUNT, dice_of
from rules.model import ROUNDS_PER_DAY, Effect

phrase = Phrasebook()


@phrase(r"cursed with (\w{1,20} lycanthropy)")
def _lycanthropy(reading: Reading, said: Said) -> None:
    reading.add(Effect(said[1].lower()))


@phrase(r"cursed(?: with mummy rot|(?= for \d)| if it is a creature)")
def _cursed(reading: Reading, said: Said) -> None:
    reading.add(Effect("cursed"))


@phrase(r"diseased|contract a disease")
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
    curable = " cures" if "cured on a success" in reading.action.text else ""
    return save is not None and _wastes(reading, f"{dice_of(said[1])} {save.dc}{curable}")


def _wastes(reading: Reading, how: str) -> bool:
    return reading.attach(Effect("wasting", lasts=ROUNDS_PER_DAY, detail=how))
