"""The phrases of webs, wounds, and creatures that cling to their prey or engulf it."""

import re

from rules.content.prose.damage_phrases import TURN_START
from rules.content.prose.phrasebook import Phrasebook, Said
from rules.content.prose.reading import Reading
from rules.content.prose.save_phrases import SAVE, save_in
from rules.content.prose.words import (
    AMOUNT,
    HURT,
    NAME,
    USER,
    damage_in,
    dice_of,
    find,
    named_in,
)
from rules.model import DAMAGE_TYPES, Damage, Effect, Thing
from rules.names import bare

_NO_CHECK = 0  # as a DC

phrase = Phrasebook()


def thing_in(words: str) -> Thing | None:
    """From words such as `AC 10; hp 5; vulnerability to fire damage`."""
    ac = find(r"\bAC (\d\d?)\b", words)
    hp = find(r"\bhp ([1-9]\d{0,2})\b|\b([1-9]\d{0,2}) hit points", words)
    _, *parts = re.split(r"(resist|immun|vulner)", words.lower())
    kinds = dict(zip(parts[::2], parts[1::2], strict=True))
    defences = (named_in(kinds.get(k, ""), DAMAGE_TYPES) for k in ("resist", "immun", "vulner"))
    return ac and hp and Thing(int(ac[1]), int(hp[1] or hp[2]), *defences)


@phrase(
    r"the web(?:bing)? (?:can (?:also )?be attacked and destroyed \([^()]{1,150}\)"
    r"|has AC \d[^.]{1,150}damage)"
)
def _webbing(reading: Reading, said: Said) -> bool:
    return _webbed(reading, said)


def _webbed(reading: Reading, said: Said) -> bool:
    thing = thing_in(said[0])
    return thing is not None and reading.attach(Effect("webbed", thing=thing))


@phrase(r"until the web is destroyed \([^()]{1,150}\)")
def _until_the_web_breaks(reading: Reading, said: Said) -> bool:
    return _webbed(reading, said)


@phrase(r"the effect (?:also )?ends if the webbing is destroyed")
def _until_it_is_cut(reading: Reading, said: Said) -> bool:
    return thing_in(reading.action.text) is not None


@phrase(r"ability checks made to escape (?:this grapple )?have disadvantage")
def _stuck(reading: Reading, said: Said) -> bool:
    return reading.attach(Effect("stuck fast"))


@phrase(
    rf"lose ({AMOUNT}) hit points {TURN_START}(?: due to an? (?:\w{{1,15}} )?wound|(?= as "
    r"[^.]{1,80}wound))"
)
def _wound(reading: Reading, said: Said) -> None:
    reading.add(Effect("open wound", ongoing=Damage(dice_of(said[1]))))


@phrase(
    rf"each time {USER}hits the wounded target with this attack, the damage dealt by the wound "
    rf"increases by ({AMOUNT})"
)
def _deepening(reading: Reading, said: Said) -> bool:
    reading.script("open wound")
    return any(e.ongoing == Damage(dice_of(said[1])) for e in reading.payload.effects)


@phrase(
    r"any creature can take an action to stanch the wound with a successful DC (\d\d?) wisdom "
    r"\(medicine\) check"
)
def _stanching(reading: Reading, said: Said) -> bool:
    return reading.has("open wound") and reading.amend(amount=int(said[1]))


@phrase(r"the wound also closes if the target receives magical healing")
def _closing(reading: Reading, said: Said) -> bool:
    return reading.has("open wound")


@phrase(rf"{USER}attaches to (?:it|the target)(?=$|,)")
def _attaching(reading: Reading, said: Said) -> None:
    reading.add(Effect("latched"))


@phrase(
    rf"if (?:the target is (\w{{1,10}} or smaller) and )?{USER}has advantage [\w ]{{1,30}}, "
    r"[\w ]{1,40} the target's head, and the target is (?:also )?blinded and unable to breathe "
    r"while [\w ]{1,30} is attached(?: in this way)?"
)
def _over_the_head(reading: Reading, said: Said) -> bool:
    reading.script("cover the head")
    size = f", which it can do only to one that is {said[1]}" if said[1] else ""
    reading.remark(f"The target cannot breathe if its head is covered{size}")
    return reading.has("latched")


@phrase(
    r"while attached[\w ]{0,15}, [\w ]{1,30} can (?:make this attack only against|attack no other "
    r"creature except) the target (?:and|but) has advantage on (?:the|its) attack rolls?"
)
def _gnawing(reading: Reading, said: Said) -> bool:
    weapon = bare(reading.action.name)
    return all(reading.attach(Effect(name, detail=weapon)) for name in ("clamped", "sole catch"))


@phrase(rf"while (?:{NAME} is )?attached(?=, the target|, {NAME} can't (?:make|attack))")
def _while_attached(reading: Reading, said: Said) -> bool:
    reading.tie = "latched"
    return reading.has("latched")


@phrase(rf"{NAME} can't attack(?=,)")
def _not_attacking(reading: Reading, said: Said) -> bool:
    reading.script("feeding")
    return reading.tie == "latched"


@phrase(r"while grappling the target")
def _while_holding(reading: Reading, said: Said) -> bool:
    reading.tie = "grappled"
    return reading.has("grappled")


@phrase(
    rf"(?:{NAME}|it) can't (?:take this action|make (?P<a>\w{{1,20}}(?: \w{{1,20}})?) attacks"
    r"|use (?P<b>(?-i:[A-Z])"
    r"\w{1,20}))(?P<others> against other targets)?(?: while it has a swallowed target)?(?=$|,)"
    rf"|can't be targeted by {NAME}'s (?P<spared>\w{{1,20}})"
)
def _busy(reading: Reading, said: Said) -> bool:
    name = "spared by" if said["spared"] else "fixed on" if said["others"] else "occupying"
    weapon = said["a"] or said["b"] or said["spared"] or reading.action.name
    holds = reading.lasting and reading.lasting.name in ("grappled", "latched", "swallowed")
    return bool(holds) and reading.attach(Effect(name, detail=bare(weapon)))


@phrase(
    rf"{NAME} halves the damage it takes \(round down\), and the target takes the same amount of "
    r"damage"
)
def _sharing_wounds(reading: Reading, said: Said) -> bool:
    return reading.attach(Effect("sharing wounds"))


@phrase(rf"while attached, {USER}doesn't attack")
def _feeding(reading: Reading, said: Said) -> bool:
    reading.script("feeding")
    return reading.has("latched")


@phrase(rf"(?:instead, )?{TURN_START}, the target loses ({AMOUNT}) hit points due to blood loss")
def _blood_loss(reading: Reading, said: Said) -> bool:
    return reading.amend(ongoing=Damage(dice_of(said[1])))


@phrase(
    rf"(?:on its turn, )?{USER}can detach itself [\w ]{{0,20}}by (?:spending|using) 5 feet of "
    r"(?:its )?movement|[\w' ]{1,30} speed also becomes 0, [^.]{1,60} it moves with the target"
)
def _letting_go(reading: Reading, said: Said) -> bool:
    return reading.has("latched")


@phrase(
    r"a creature(?:, including the target,| within 5 feet of [\w ]{1,30})? can (?:(?:take|use) its "
    r"action to (?:detach|free) [\w, ]{1,70} by succeeding on|pull [\w ]{1,30} out of it by taking "
    r"an action to make|detach [\w ]{1,30} by making) a (?:successful )?DC (\d\d?) strength"
    r"(?: check)?(?: and succeeding| as an action)?"
    r"|a creature, including the target, can use its action to detach [\w ]{1,30}$"
)
def _rescue(reading: Reading, said: Said) -> bool:
    dc, hold = int(said[1] or _NO_CHECK), reading.lasting
    return (
        hold is not None
        and reading.amend(escape_dc=hold.escape_dc or dc)
        and reading.attach(Effect("within help", amount=dc))
    )


@phrase(r"(?:the|an) engulfed \w{1,10}(?! can try)(?: is)?")
def _the_engulfed(reading: Reading, said: Said) -> bool:
    reading.tie = "engulfed"
    return reading.has("engulfed")


@phrase(r"engulfed")
def _engulfed(reading: Reading, said: Said) -> None:
    reading.add(Effect("engulfed"))


@phrase(rf"{SAVE} {TURN_START} or take (?P<damage>{HURT})")
def _crushed(reading: Reading, said: Said) -> bool:
    return reading.amend(ongoing=damage_in(said["damage"])[0], save=save_in(said[0]))


@phrase(
    r"an engulfed \w{1,10} can try to escape by taking an action to make a DC (\d\d?) "
    r"strength(?: \(athletics\))? check"
)
def _struggling_out(reading: Reading, said: Said) -> bool:
    return reading.amend(escape_dc=int(said[1]))
