"""The phrases that slow a creature, spoil its rolls or help its enemies, short of a condition."""

import re

from rules.content.prose.phrasebook import Phrasebook, Said
from rules.content.prose.reading import Reading
from rules.content.prose.words import (
    ABILITY,
    AMOUNT,
    COUNT,
    DAMAGE_TYPE,
    NAME,
    NEXT_TURN,
    count_of,
    dice_of,
    find,
    named_in,
)
from rules.model import Ability, Effect, Until

_ITS = r"(?:(?:have|has) )?(?:its|their|the (?:target|creature)'s) (?:walking |movement )?"
_ROLL = (
    rf"(?:all |any |its )?(?:{ABILITY}(?:,? (?:and |or )?{ABILITY}){{0,3}} )?"
    r"(?:attack rolls|attacks|ability checks|checks|saving throws|saves|D20 tests)"
)
_DICE = ("1d4", "1d6", "1d8", "1d10")  # that the conditions have a modifier for

phrase = Phrasebook()


@phrase(rf"{_ITS}speed (?:decreases|(?:is )?reduced|is decreased) by (\d{{1,2}})(?: feet)?")
def _hobbled(reading: Reading, said: Said) -> None:
    reading.add(Effect("hobbled", amount=int(said[1])))


@phrase(rf"{_ITS}speed (?:is )?(?:halved|reduced by half)")
def _at_half_speed(reading: Reading, said: Said) -> None:
    reading.add(Effect("hindered"))


@phrase(rf"{_ITS}speed (?:is|(?:is )?reduced to|becomes|drops to) 0(?: feet)?")
def _rooted(reading: Reading, said: Said) -> None:
    reading.add(Effect("rooted"))


@phrase(
    r"(?:has|have|suffers?) disadvantage on (?:the|its) next (?:weapon )?attack(?: roll)?"
    r"(?: it makes)?(?P<when> before the end of its next turn)?"
)
def _off_balance(reading: Reading, said: Said) -> None:
    reading.add(Effect("off balance", lasts=Until.ITS_TURN_ENDS if said["when"] else None))


@phrase(
    rf"the next attack roll (?:made )?against the target before the (start|end) of {NAME}'s next "
    r"turn has advantage"
)
def _wide_open(reading: Reading, said: Said) -> None:
    lasts = Until.YOUR_TURN_STARTS if said[1].lower() == "start" else Until.YOUR_TURN_ENDS
    reading.add(Effect("wide open", lasts=lasts))


@phrase(rf"{NAME} has advantage on the next attack roll it makes before the end of this turn")
def _pressing(reading: Reading, said: Said) -> bool:
    reading.begin()
    reading.change(on_user=True, effects=(Effect("pressing", lasts=1),))
    return not any(payload.save for payload in reading.payloads)


@phrase(r"(?:has|have) disadvantage on saving throws to maintain concentration")
def _harassed(reading: Reading, said: Said) -> None:
    reading.add(Effect("harassed"))


@phrase(
    r"(?:has|have) disadvantage on (?:strength-based D20 tests|(?:weapon )?attack(?:s| rolls) that "
    r"use strength(?P<attacks>))"
)
def _weakened(reading: Reading, said: Said) -> None:
    reading.add(Effect("weakened" if said["attacks"] is None else "weak-armed"))


@phrase(r"(?:has|have|suffers?) disadvantage on weapon attack(?:s| rolls)(?=$| for| until| while)")
def _clumsy(reading: Reading, said: Said) -> None:
    reading.add(Effect("butterfingered"))


@phrase(
    rf"(?:has|have|suffers?) disadvantage on ({_ROLL}(?:,? (?:and |or )?(?:on )?{_ROLL}){{0,2}})"
    r"(?=$|[,;]| and| for| until| while| as )"
)
def _disadvantaged(reading: Reading, said: Said) -> bool:
    abilities = tuple(ability.lower() for ability in Ability)
    for rolls in re.findall(_ROLL, said[1], re.IGNORECASE):
        named = named_in(rolls, abilities)
        if find("attack|D20", rolls):
            reading.add(Effect("unsteady"))
        for words, name in (("check|D20", "fumbling"), ("sav|D20", "susceptible")):
            for ability in (named or ("",)) if find(words, rolls) else ():
                reading.add(Effect(name, detail=ability))
        if named and find("attack|D20", rolls):
            return False
    return True


@phrase(r"attack rolls (?:made )?against (?:it|the target) (?:have|are made with) advantage")
def _unguarded(reading: Reading, said: Said) -> None:
    reading.add(Effect("unguarded"))


@phrase(rf"subtracts ({AMOUNT}) from its damage rolls")
def _enervated(reading: Reading, said: Said) -> bool:
    return dice_of(said[1]) in _DICE and reading.attach(
        Effect("enervated", detail=dice_of(said[1]))
    )


@phrase(
    r"rolls (\d?d\d\d?) whenever it makes an ability check or attack roll and subtracts the number "
    r"rolled from the D20 test"
)
def _distracted(reading: Reading, said: Said) -> bool:
    reading.add(Effect("addled", detail=said[1]))
    return said[1] in _DICE


@phrase(r"(?:takes?|has|suffers?) a -(\d) penalty to (?:its )?(?:AC|armor class)")
def _exposed(reading: Reading, said: Said) -> None:
    reading.add(Effect("breached", amount=int(said[1])))


@phrase(rf"(?:vulnerable|(?:has|have|gains?) vulnerability) to ({DAMAGE_TYPE}) damage")
def _vulnerable(reading: Reading, said: Said) -> None:
    reading.add(Effect("made vulnerable", detail=said[1].lower()))


@phrase(r"can't take (?:a bonus action or reaction|bonus actions or reactions)")
def _flat_footed(reading: Reading, said: Said) -> None:
    reading.add(Effect("flat-footed"))


@phrase(r"can move or take (?:one|an) action on its turn, (?:but )?not both")
def _move_or_act(reading: Reading, said: Said) -> None:
    reading.aside("Meanwhile its victim can move or take an action, but not both")


@phrase(
    r"(?:can't|(?:is )?unable to) (?:speak or )?cast spells (?:with|that (?:have|require)) "
    r"(?:a )?verbal components?"
)
def _gagged(reading: Reading, said: Said) -> None:
    reading.add(Effect("gagged"))


@phrase(
    rf"(?:(?:gains?|suffers?|takes?) )?({COUNT}|an?) (?:levels? of exhaustion|exhaustion levels?)"
)
def _exhausted(reading: Reading, said: Said) -> bool:
    levels = 1 if said[1].lower() in ("a", "an") else count_of(said[1])
    reading.add(Effect("tiring", amount=levels))
    return not reading.tie


@phrase(r"banished|afflicted")
def _in_a_state(reading: Reading, said: Said) -> None:
    reading.add(Effect(said[0].lower()))


@phrase(
    r"(?:affected (?:as if |as though )?by|under the effects? of|(?:suffers? the effects? of)) "
    r"(?:the|a) (confusion|slow) spell|(confused)(?= for| until)"
)
def _as_the_spell(reading: Reading, said: Said) -> None:
    reading.add(Effect("slowed" if (said[1] or "").lower() == "slow" else "confused"))


@phrase(rf"(?:this|the) effect lasts(?= {NEXT_TURN})|both effects last(?= {NEXT_TURN})")
def _lasting(reading: Reading, said: Said) -> bool:
    return bool(reading.payload.effects)


@phrase(r"(?:has|have) a speed of 0")
def _unmoving(reading: Reading, said: Said) -> None:
    reading.add(Effect("rooted"))
