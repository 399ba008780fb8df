"""The phrases of being swallowed, as books other than SRD 5.1 word it."""

from rules.content.prose.phrasebook import Phrasebook, Said
from rules.content.prose.reading import Reading
from rules.content.prose.words import HURT, NAME, damage_in
from rules.model import Until

phrase = Phrasebook()


@phrase(
    r"(?:while swallowed, (?:a|the) \w{1,10}|(?:a|the) swallowed \w{1,10}) (?:isn't grappled but )?"
    r"is (?P<blind>blinded and )?restrained(?P<bound> and can't teleport)?,? (?:and )?(?:it )?has "
    r"total cover against attacks and other effects outside [\w' -]{1,40}?(?=,|$)"
)
def _inside(reading: Reading, said: Said) -> bool:
    if not said["blind"]:
        reading.remark("It is not blinded in there, though the bot plays it so")
    if said["bound"]:
        reading.remark("It cannot teleport out")
    return reading.payload.script == "swallow"


@phrase(
    rf"if {NAME} dies, (?:an?y?|the) swallowed \w{{1,10}} (?:is no longer|no longer is) restrained"
    r"[^.]{1,140}|while swallowing the target"
)
def _what_swallowing_does(reading: Reading, said: Said) -> bool:
    return reading.payload.script == "swallow"


@phrase(rf"at the end of {NAME}'s next turn, the swallowed target takes ({HURT})$")
def _briefly(reading: Reading, said: Said) -> bool:
    return reading.amend(ongoing=damage_in(said[1])[0])


@phrase(rf"if that damage doesn't kill it, {NAME} disgorges it, causing it to exit prone")
def _disgorged(reading: Reading, said: Said) -> bool:
    return reading.payload.script == "swallow" and reading.amend(lasts=Until.YOUR_TURN_ENDS)
