"""The phrases that deal damage or drain life."""

import re
from dataclasses import replace

from rules.content.prose.phrasebook import Phrasebook, Said
from rules.content.prose.reading import Reading
from rules.content.prose.words import (
    AMOUNT,
    CONDITION,
    DAMAGE_TYPE,
    DICE,
    HURT,
    NAME,
    USER,
    VICTIM,
    damage_in,
    dice_of,
)
from rules.model import Damage, Effect, Only, Payload, Tag

# The variants of an attack that take its place by themselves.
DEPLETED = "depleted"
ENLARGED = "enlarged"
SHILLELAGH = "shillelagh"  # the spell sees to this one

_VARIANTS = {
    r"if (?:used|wielded) (?:with|in) (?:two|both) hands(?: to make a melee attack)?": "two hands",
    r"with shillelagh": SHILLELAGH,
    r"in small or medium form": "small form",
    r"at range": "thrown",
    r"while enlarged": ENLARGED,
    r"if the swarm (?:has half (?:of )?its hit points or fewer|is bloodied)": DEPLETED,
}
TURN_START = rf"at the (?:start|end) of each of (?:its|their|{USER})\s?turns"

_DRAINS = ("life drain", "blood drain", "wither", "feeding wither")
_HURTS = rf"{HURT}(?: (?:plus|and) {HURT})?"

phrase = Phrasebook()


@phrase(
    rf"(?:or )?({HURT}(?:(?: (?:plus|and) {HURT}){{1,2}}(?= if the swarm))?) (?:in melee or "
    rf"({HURT}) "
    rf")?({'|'.join(_VARIANTS)})"
)
def _other_damage(reading: Reading, said: Said) -> bool:
    if said[2]:
        reading.change(damage=damage_in(said[1]))
    label = next(v for k, v in _VARIANTS.items() if re.fullmatch(k, said[3], re.IGNORECASE))
    usual = reading.payloads[0].damage
    if usual:
        other, *more = damage_in(said[2] or said[1])
        first = replace(other, type=other.type or usual[0].type)
        reading.variants[label] = Payload(damage=(first, *more))
    return bool(usual)


@phrase(
    rf"(?:tak(?:es?|ing) )?({AMOUNT}) ((?:{DAMAGE_TYPE},? ){{1,8}}or {DAMAGE_TYPE}) damage"
    r"(?: \((?:[\w' -]{1,40} choice|based on [^()]{1,120})\)|,? depending on [\w ]{1,40}$)?"
)
def _choice_of_type(reading: Reading, said: Said) -> None:
    before, dice = reading.payload.damage, dice_of(said[1])
    usual, *others = re.findall(DAMAGE_TYPE, said[2].lower())
    reading.change(damage=(*before, Damage(dice, usual)))
    for kind in others if len(reading.payloads) == 1 else ():
        reading.variants[kind] = Payload(damage=(*before, Damage(dice, kind)))
    if len(reading.payloads) > 1:
        reading.aside(f"It is rolled as {usual}, and could be {' or '.join(others)}")


@phrase(r"of its chosen type")
def _type_from_a_trait(reading: Reading, said: Said) -> None:
    reading.aside("A trait gives this damage its type, so the bot applies no resistance to it")


@phrase(
    rf"tak(?:es?|ing) ({_HURTS}) {TURN_START}"
    rf"|(?:instead, )?{TURN_START},? (?:each target grappled by it|{VICTIM}) (?:also )?takes "
    rf"({_HURTS})"
)
def _ongoing_damage(reading: Reading, said: Said) -> bool:
    first, *others = damage_in(said[1] or said[2])
    if reading.lasting is None and not reading.tie:
        reading.add(Effect("afflicted"))
    more = (Effect("also hurt", ongoing=each, detail=each.type) for each in others)
    return reading.amend(ongoing=first) and all(map(reading.attach, more))


@phrase(rf"takes? ({HURT}) at the (?:start|end) of its next turn")
def _later_damage(reading: Reading, said: Said) -> bool:
    reading.add(Effect("afflicted", lasts=2, ongoing=damage_in(said[1])[0]))
    return not reading.tie


@phrase(rf"({HURT}) if the target is ({CONDITION})")
def _damage_to_the_afflicted(reading: Reading, said: Said) -> bool:
    had_a_save = reading.payload.save is not None
    reading.begin(Only(having=(said[2].lower(),)))
    reading.change(damage=damage_in(said[1]))
    return not had_a_save


@phrase(rf"(?:tak(?:es?|ing) )?(?:an (?:extra|additional) )?({HURT})")
def _damage(reading: Reading, said: Said) -> bool:
    if reading.tie or reading.severe:
        return False
    reading.change(damage=reading.payload.damage + damage_in(said[1]))
    return True


@phrase(
    r"(?:its|the target's) hit point maximum (?:is reduced|decreases) by an amount equal to the "
    rf"(?:total |{DAMAGE_TYPE} )?damage (?:taken|dealt)"
    r"(,? and [\w ]{1,30} regains hit points equal to that amount)?"
    rf"|have its hit point maximum reduced by an amount equal to the (?:{DAMAGE_TYPE} "
    r")?damage taken"
)
def _life_drain(reading: Reading, said: Said) -> None:
    if said.start() == 0 and reading.action.attack_bonus is not None:
        reading.begin()
    reading.script("blood drain" if said[1] else "life drain")


@phrase(rf"(?:the target's|its) strength score is reduced by ({DICE})")
def _strength_drain(reading: Reading, said: Said) -> None:
    reading.script("strength drain")


@phrase(
    r"if the \w{1,11} damage reduces the target to 0 hit points, the target is stable but poisoned "
    r"for 1 hour, even after regaining hit points, and is paralyzed while poisoned in this way"
    r"|a creature reduced to 0 hit points by [\w ]{1,40} is stable but poisoned for 1 hour, even "
    r"after regaining hit points, and paralyzed while poisoned in this way"
)
def _paralysing_venom(reading: Reading, said: Said) -> None:
    reading.script("paralysing venom")


@phrase(rf"{USER}regains hit points equal to the damage (?:dealt|the \w{{1,10}} takes)")
def _feeding(reading: Reading, said: Said) -> bool:
    reading.change(drains=1)
    return bool(reading.payload.damage)


@phrase(
    rf"{NAME} regains hit points equal to (half )?(?:of )?the ({DAMAGE_TYPE} )?damage "
    r"(?:dealt|taken)"
)
def _feeding_on_some(reading: Reading, said: Said) -> bool:
    kinds = {damage.type for damage in reading.payload.damage}
    share, kind = 0.5 if said[1] else 1, (said[2] or "").strip().lower()
    if not kind or kinds == {kind}:
        reading.change(drains=share)
        return bool(kinds)
    if reading.payload.save or kind not in kinds:
        return False
    hurts = reading.payload.damage
    reading.change(damage=tuple(each for each in hurts if each.type != kind))
    reading.begin(reading.payload.only)
    reading.change(damage=tuple(each for each in hurts if each.type == kind), drains=share)
    return not reading.variants


@phrase(rf"{NAME} (?:then )?(?:regains ({AMOUNT})|gains ({AMOUNT}) temporary) hit points")
def _sustained(reading: Reading, said: Said) -> bool:
    """Once for each creature on which it lands."""
    free = not reading.payload.script and bool(reading.filled) and not reading.action.area
    reading.change(script="sustains" if said[1] else "bolsters", amount=dice_of(said[1] or said[2]))
    return free and not reading.awaits_failure and said.start() > 0


@phrase(r"(?:the target|it) dies(?=$|, and)")
def _it_dies(reading: Reading, said: Said) -> bool:
    fatal = reading.awaits_failure
    reading.change(slays=True)
    return fatal


@phrase(
    r"(?:the target|a creature) dies(?: and turns to dust)? if (?:it is )?reduced to 0 hit "
    r"points by "
    r"this attack|if the target is reduced to 0 hit points by this attack,? it dies$"
)
def _finishing_off(reading: Reading, said: Said) -> bool:
    reading.begin()
    reading.script("finish off")
    return reading.action.attack_bonus is not None


@phrase(r"(?<=or )die$")
def _death(reading: Reading, said: Said) -> bool:
    fatal = reading.awaits_failure
    reading.script("slay")
    return fatal


@phrase(r"drops? to 0 hit points")
def _drop(reading: Reading, said: Said) -> None:
    reading.script("drop to 0")


@phrase(rf"if {USER}scores a critical hit, it rolls damage dice three times, instead of twice")
def _triple_crit(reading: Reading, said: Said) -> None:
    reading.script("triple crit")


@phrase(rf"{NAME} regains hit points equal to that amount")
def _feeding_on_that(reading: Reading, said: Said) -> bool:
    if reading.payload.script == "life drain":
        reading.change(script="blood drain")
        return True
    reading.change(drains=1)
    return len(reading.payload.damage) == 1 and not reading.payload.script


@phrase(rf"({AMOUNT}) magic(?:al)? ({DAMAGE_TYPE}) damage")
def _magical_damage(reading: Reading, said: Said) -> bool:
    reading.set(tags=reading.action.tags | {Tag.MAGICAL})
    reading.change(damage=(*reading.payload.damage, Damage(dice_of(said[1]), said[2].lower())))
    return not reading.tie and not reading.severe


@phrase(
    rf"(?:its|the target's) hit point maximum is reduced by ({AMOUNT})(?=$|,| and| until| on a)"
    rf"(?P<feeds>,? and {NAME} regains hit points equal to th(?:at|is) amount)?"
)
def _withering(reading: Reading, said: Said) -> bool:
    free = not (reading.payload.script or reading.severe or reading.tie)
    reading.script("feeding wither" if said["feeds"] else "wither", amount=dice_of(said[1]))
    return free


@phrase(r"until (?:it|the target) (?:finishes|completes) a long rest")
def _until_it_has_slept(reading: Reading, said: Said) -> bool:
    """That is when every drain ends."""
    return reading.payload.script in _DRAINS and not reading.payload.effects


@phrase(
    rf"^{NAME} (?:then )?(?:regains|gains (?P<temporary>temporary)) hit points equal to the single "
    rf"highest amount of (?P<type>{DAMAGE_TYPE} )?damage dealt$"
)
def _feeding_on_the_worst(reading: Reading, said: Said) -> bool:
    kinds = {damage.type for damage in reading.payload.damage}
    fits = kinds and (not said["type"] or kinds == {said["type"].strip().lower()})
    free = reading.payload.save is not None and not reading.payload.script
    reading.change(script="bolstered by the worst" if said["temporary"] else "fed by the worst")
    return bool(fits and free)


@phrase(rf"{NAME} gains temporary hit points equal to the damage (?:dealt|taken)")
def _bolstered(reading: Reading, said: Said) -> bool:
    fits = bool(reading.payload.damage) and not reading.payload.script and not reading.action.area
    reading.change(script="bolstered by the worst")
    return fits


@phrase(
    r"^(?:an?y? (?:creature|target) (?:that is )?reduced to 0 hit points by this (?:attack|damage"
    r"|effect)|if this (?:attack|damage) reduces (?:the target|a creature) to 0 hit points, "
    r"(?:it|the target)) (?:dies|is (?:killed|slain|disintegrated))(?: instantly)?(?=$|,| and)"
)
def _deadly(reading: Reading, said: Said) -> bool:
    fits = bool(reading.payload.damage) and not reading.payload.script
    reading.change(script="finish off")
    return fits and len(reading.payloads) == 1
