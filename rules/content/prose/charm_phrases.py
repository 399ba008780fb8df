"""The phrases of charms: what they make a creature do, and what breaks them."""

from dataclasses import replace

from rules.content.prose.phrasebook import Phrasebook, Said
from rules.content.prose.reading import Reading
from rules.content.prose.words import USER, VICTIM
from rules.model import Blame, Effect

_AGAIN = (
    rf"{VICTIM} can repeat the saving throw(?:, ending the effect(?: on itself)? on a success)?"
)

phrase = Phrasebook()


@phrase(
    rf"(?:or )?until {USER}(?:dies|is destroyed)(?:,| or until it| or) is on a different plane of "
    r"existence (?:from|than) the target(?P<released>, or [\w ]{1,20} bonus action[\w ]{0,20})?"
)
def _while_it_lives(reading: Reading, said: Said) -> bool:
    if said["released"]:
        reading.remark("It can end the charm as a bonus action")
    return reading.attach(Effect("ends with its source"))


@phrase(r"the charmed \w{1,10} (?:is under [\w' ]{1,30} control|obeys [\w' ]{1,50} commands)")
def _controlled(reading: Reading, said: Said) -> bool:
    return reading.attach(Effect("enthralled"))


@phrase(
    rf"(?:whenever|each time|if) {VICTIM} (?:takes damage|suffers any harm)"
    rf"(?P<command> or receives a suicidal command)?, {_AGAIN}"
)
def _broken_by_harm(reading: Reading, said: Said) -> bool:
    if said["command"]:
        reading.remark("A suicidal command gives it another save")
    return _wavers(reading, Blame.ANYONE)


@phrase(
    r"each time [\w' ]{1,60} (?:allies|companions) do anything harmful to the target, " + _AGAIN
)
def _broken_by_betrayal(reading: Reading, said: Said) -> bool:
    return _wavers(reading, Blame.ITS_SIDE)


@phrase(
    r"it doesn't avoid opportunity attacks, but before moving into damaging terrain[^.]{0,40}, "
    rf"and whenever it takes damage from a source other than [\w ]{{1,30}}, {_AGAIN}"
)
def _broken_by_others(reading: Reading, said: Said) -> bool:
    reading.remark("It saves again before it walks into damaging terrain")
    return _wavers(reading, Blame.OTHERS)


def _wavers(reading: Reading, blame: Blame) -> bool:
    save = reading.payload.save
    return save is not None and reading.attach(
        Effect("wavering", save=replace(save, half=False), detail=blame)
    )


@phrase(
    r"possessed by [\w ]{1,30}; [\w ]{1,30} then disappears, and the target is incapacitated and "
    r"loses control of its body"
)
def _possessed(reading: Reading, said: Said) -> None:
    reading.add(Effect("possessed"))
    reading.script("possess")


@phrase(
    rf"{USER}now controls the body [^.]{{1,80}}|it otherwise uses the possessed [^.]{{1,150}}"
    rf"|{USER}can't be targeted by any attack, spell, or other effect, except ones that turn "
    r"undead[^.]{0,150}|the possession lasts until the body drops to 0 hit points[^.]{0,200}"
    r"|when the possession ends, [\w ]{1,30} reappears [^.]{1,80}"
    r"|the target is immune to [\w' ]{1,40} for 24 hours after succeeding [^.]{1,80} ends"
)
def _what_possession_does(reading: Reading, said: Said) -> bool:
    if "dispel" in said[0]:
        reading.remark("If a spell forces it out, take the condition off")
    return reading.has("possessed")


@phrase(r"until the song ends|the song ends if [\w ]{1,30} is incapacitated")
def _while_it_sings(reading: Reading, said: Said) -> bool:
    return reading.has("ends with its source") or reading.attach(
        Effect("ends with its source", detail="incapacitated")
    )


@phrase(
    rf"{USER}must take a bonus action on its subsequent turns to continue singing"
    r"|it can stop singing at any time|ignores the songs of other \w{1,20}"
)
def _singing(reading: Reading, said: Said) -> bool:
    if "bonus action" in said[0]:
        reading.remark("It goes on singing, for its bonus action, until you take the charm off")
    return reading.has("ends with its source")


@phrase(
    r"if the charmed target is more than 5 feet away from [\w ]{1,30}, the (?:\w{1,10} )?must move "
    r"on its turn toward [\w ]{1,30} by the most direct route"
)
def _lured(reading: Reading, said: Said) -> bool:
    return reading.attach(Effect("lured"))
