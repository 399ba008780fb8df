"""The sentences that spare some creatures an action, or make its save harder for them."""

import re
from dataclasses import replace

from rules.content.prose.phrasebook import Phrasebook, Said
from rules.content.prose.reading import Reading
from rules.content.prose.words import CONDITION, CREATURE_TYPES, SIZE, named_in, size_named
from rules.model import CONDITIONS, Only, Tag

_TYPE = rf"(?:an? )?(?:{'|'.join(CREATURE_TYPES)})s?(?: creatures?| targets?)?"
_TYPES = rf"{_TYPE}(?:(?:,|,? and|,? or) {_TYPE}){{0,4}}"
_IN_A_STATE = (
    rf"(?:an? )?(?:{CONDITION} (?:creature|target)s?|(?:creature|target)s? that (?:is|are) "
    rf"(?:already )?{CONDITION})"
)
_UNAFFECTED = (
    r"(?:(?:is|are) (?:immune to|unaffected by|not affected by) (?:this|the) (?:effect|ability"
    r"|action)|(?:is|are) (?:immune|unaffected)|(?:isn't|aren't) affected"
    r"|automatically succeeds? on (?:this|the) sav(?:e|ing throw)(?P<saves>))"
)

phrase = Phrasebook()


@phrase(
    rf"^(?:(?P<who>{_TYPES}|{_IN_A_STATE}|(?:an? )?{SIZE} (?:and|or) smaller (?:creature|target)s?)"
    rf"|if the target is (?P<target>{_TYPES}|{CONDITION}), it) (?:ha(?:s|ve) disadvantage on "
    r"(?:this|the) sav(?:e|ing throw)|makes? (?:this|the) sav(?:e|ing throw) with disadvantage)$"
)
def _harder(reading: Reading, said: Said) -> bool:
    who = said["who"] or said["target"]
    only = Only(types=named_in(who, CREATURE_TYPES), having=named_in(who, CONDITIONS))
    if size := re.search(SIZE, who, re.IGNORECASE):
        only = Only(size_named(size[0]))
    fits = reading.payload.save is not None and reading.payload.harder_for is None
    reading.change(harder_for=only)
    return fits


@phrase(
    rf"^(?:(?P<who>{_TYPES}) {_UNAFFECTED}"
    rf"|(?:this|the) \w{{1,15}} has no effect on (?P<whom>{_TYPES}))$"
)
def _spared(reading: Reading, said: Said) -> bool:
    only = reading.payload.only or Only()
    spared = named_in(said["who"] or said["whom"], CREATURE_TYPES)
    reading.change(only=replace(only, except_types=(*only.except_types, *spared)))
    save = reading.payload.save
    return save is not None and not (save.half and said["saves"] is not None)


@phrase(
    rf"^(?:an? creature|creatures)(?: that (?:is|are))? immune to (?:being |the )?({CONDITION})"
    r"(?: condition)? (?:(?:isn't|aren't) affected|(?:is|are) (?:immune|unaffected))[\w' ]{0,60}$"
)
def _proof(reading: Reading, said: Said) -> bool:
    reading.change(only=replace(reading.payload.only or Only(), not_immune=said[1].lower()))
    return reading.payload.save is not None


@phrase(
    r"^(?:a deafened creature|deafened creatures|(?:a creature|creatures) that can't hear"
    r"[\w' ]{0,30}?) (?:is|are) (?:immune|unaffected)[\w' ]{0,60}$"
)
def _out_of_earshot(reading: Reading, said: Said) -> bool:
    reading.set(tags=reading.action.tags | {Tag.MUST_BE_HEARD})
    return reading.action.attack_bonus is None
