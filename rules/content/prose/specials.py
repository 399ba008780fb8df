"""Actions with neither an attack roll nor a save: healing, vanishing, teleporting and the like."""

import re
from collections.abc import Callable
from dataclasses import replace

from rules.content.prose.words import (
    AMOUNT,
    CONDITION,
    COUNT,
    CREATURE_TYPES,
    FEET,
    HURT,
    SIZE,
    count_of,
    damage_in,
    dice_of,
    find,
    named_in,
    size_named,
)
from rules.grid import Shape
from rules.model import (
    CONDITIONS,
    ROUNDS_PER_HOUR,
    ROUNDS_PER_MINUTE,
    Action,
    Aim,
    Area,
    Effect,
    Only,
    Payload,
    Tag,
    Until,
)

Maker = Callable[[Action, re.Match[str]], Action]

_USER = r"^[^.]{1,40}? (?:magically )?"
CURED_BY = {
    "poison": "poisoned",
    "disease": "diseased",
    "curse": "cursed",
    "blindness": "blinded",
    "deafness": "deafened",
}

_CURES = (
    r"(?:,? and (?:is (?:freed|cured) (?:from|of)|ending|ends) (?:any|all|the) "
    rf"(?P<ills>(?:(?:{CONDITION}|{'|'.join(CURED_BY)})s?,? ?(?:or |and )?){{1,6}})"
    r"(?:conditions? ?)?(?:afflicting it|on (?:it|th\w+ \w+))?)"
)
_MILE = 5280
_EARSHOT = 120  # feet, where the text gives no limit
_SPECIALS: list[tuple[str, Maker]] = []


def read_special(action: Action, text: str) -> tuple[Action, str] | None:
    """The action and whatever text is left over, or None if it is none of these."""
    for pattern, make in _SPECIALS:
        if said := find(rf"{_USER}(?:{pattern})(?:\. ?|(?<=\.)|$)", text):
            return make(action, said), text[said.end() :]
    return None


def _special(pattern: str) -> Callable[[Maker], Maker]:
    def register(make: Maker) -> Maker:
        _SPECIALS.append((pattern, make))
        return make

    return register


def _on_itself(action: Action, effect: Effect) -> Action:
    return replace(action, aim=Aim.SELF, payloads=(Payload(effects=(effect,)),))


@_special(
    rf"teleports up to {FEET} to an unoccupied space it can see, and each creature within "
    rf"{FEET} of "
    rf"the space it left takes ({HURT})"
)
def _parting_blast(action: Action, said: re.Match[str]) -> Action:
    blast = (Payload(damage=damage_in(said[3])),)
    return replace(
        _teleport(action, said), reach=int(said[2]), payloads=blast, script="parting blast"
    )


@_special(
    r"teleports?(?:,? along with [^.]{1,60}? carr(?:ying|ies),?| itself or [^.]{1,50}? itself)? "
    rf"(?:up to |to an?y? (?:unoccupied |open |empty )?(?:space|location|point) "
    rf"(?:(?:that )?\w{{1,4}} can see )?within )?{FEET}"
    r"(?: to an (?:unoccupied|empty) (?:space|location))?"
    r"(?:(?: that)? (?:\w{1,4}|the \w{1,20}) can see| of it(?:self)?)*(?P<where> (?:with)?in "
    r"[^.]{1,120})?"
)
def _teleport_within(action: Action, said: re.Match[str]) -> Action:
    limited = said["where"] or find(r"itself or|^(?:if|while|when)\b", said[0])
    return _told(_teleport(action, said), said) if limited else _teleport(action, said)


def _teleport(action: Action, said: re.Match[str]) -> Action:
    return replace(action, aim=Aim.SQUARE, range=int(said[1]), script="monster teleport")


def _told(action: Action, said: re.Match[str]) -> Action:
    """It has a proviso, which binds only whoever gives it its orders."""
    return replace(action, payloads=(*action.payloads, Payload(note=said[0].strip(), on_user=True)))


@_special(
    rf"[^.]{{0,40}}teleports to an unoccupied space [^.]{{1,80}} that is within {FEET} of the "
    r"previous \w+"
)
def _tree_stride(action: Action, said: re.Match[str]) -> Action:
    return _told(_teleport(action, said), said)


@_special(
    r"moves up to its speed\. at the end of this movement, [^.]{1,80} shock wave in a "
    rf"{FEET} emanation [^.]{{1,40}}\. creatures in that area lose concentration and, if "
    rf"({SIZE}) or "
    r"smaller, is prone"
)
def _shock_wave(action: Action, said: re.Match[str]) -> Action:
    fall = Payload(effects=(Effect("prone"),), only=Only(size_named(said[2])))
    payloads = (Payload(script="break concentration"), fall)
    return replace(
        action, area=Area(Shape.SPHERE, int(said[1])), payloads=payloads, script="extra move"
    )


@_special(
    r"(?:(?:the \w{1,20} )?(?:moves?|flies|fly|swims?|burrows?|climbs?)) (?:up to )?(?:half "
    r")?(?:its|his|her) "
    r"(?:\w{1,9} )?speed(?P<how>(?:,? or (?:\w{1,9} speed|(?:half )?its \w{1,9} "
    r"speed)[\w ]{0,20}?)?"
    r"(?: straight)?(?: toward [\w ]{1,60}?)?)(?:,? without provoking (?:an )?opportunity "
    r"attacks?)?"
    r"(?P<drop> and drops that creature)?(?:\. this movement (?:doesn't|does not) provoke "
    r"opportunity attacks)?(?P<hide>\. at the end of this movement, [\w ]{1,30} can take the "
    r"hide action)?"
)
def _move(action: Action, said: re.Match[str]) -> Action:
    moved = replace(action, aim=Aim.SELF, script="extra move")
    limited = said["drop"] or said["hide"] or find(r"^(?:if|while|when)\b", said[0])
    return _told(moved, said) if limited else moved


@_special(rf"jumps up to {FEET} by spending {FEET} of movement")
def _leap(action: Action, said: re.Match[str]) -> Action:
    return replace(action, aim=Aim.SELF, range=int(said[1]) - int(said[2]), script="extra move")


@_special(r"automatically detects every creature[^.]{1,120}")
def _detect_all(action: Action, said: re.Match[str]) -> Action:
    return _told(replace(action, aim=Aim.SELF), said)


@_special(r"takes the dash and disengage actions")
def _hurry(action: Action, said: re.Match[str]) -> Action:
    return replace(action, aim=Aim.SELF, tags=frozenset({Tag.DASH, Tag.DISENGAGE}), script="hurry")


@_special(
    r"(?:or one creature of its choice that can see or hear it|targets itself or one "
    r"creature it can "
    rf"see within {FEET} of itself\. the target) gains ({AMOUNT}) temporary hit points(?:, "
    r"and its AC "
    r"increases by (\d) until the end| and has advantage on attack rolls until the start) of "
    r"[^.]{1,30} next turn"
)
def _bolster(action: Action, said: re.Match[str]) -> Action:
    shield = Effect("shimmering shield", lasts=Until.YOUR_TURN_ENDS, amount=int(said[3] or 0))
    effect = shield if said[3] else Effect("roused", lasts=Until.YOUR_TURN_STARTS)
    payload = Payload(temp_hp=dice_of(said[2]), effects=(effect,))
    return replace(action, aim=Aim.ALLY, range=int(said[1] or _EARSHOT), payloads=(payload,))


@_special(
    rf"pulls (?:one|a|up to (?P<count>{COUNT})) (?:{SIZE} or smaller )?(?:creatures?|targets?) "
    r"(?:within (?P<near>\d{1,3}) feet of itself that is )?(?P<held>grappled|restrained) by "
    r"[\w' ]{1,30}? up to (?P<feet>\d{1,3}) feet (?:straight )?toward (?:it|itself|her|him)"
)
def _reel_one(action: Action, said: re.Match[str]) -> Action:
    only = Only(having=(said["held"].lower(),), held=True)
    pull, most = Payload(push=-int(said["feet"])), count_of(said["count"] or "1")
    feet = int(said["near"] or _EARSHOT)
    return replace(action, range=feet, targets=most, only=only, payloads=(pull,))


@_special(r"makes a (?:wisdom \(perception\)|perception) check|takes the search action")
def _detect(action: Action, said: re.Match[str]) -> Action:
    return replace(action, aim=Aim.SELF, script="search")


@_special(
    r"casts (?:a|one) (cantrip|spell)(?: from (?:its|his|her) (?:list of )?[\w ]{1,30}(?:, "
    r"(?:using|"
    r"expending|consuming) [\w ]{1,40} as normal)?)?|uses spellcasting"
)
def _cast(action: Action, said: re.Match[str]) -> Action:
    return replace(action, script=f"cast a {(said[1] or 'spell').lower()}")


@_special(
    r"(?:turns?|becomes?|is) invisible(?:,? along with [^.]{1,50}?)?"
    r"(?:(?: for 1 hour or)? until \w{1,4} (?:attacks|makes an attack)|\. "
    r"(?:this|the) "
    r"invisibility ends if [\w ]{1,30} (?:attacks|makes an attack))[^.]{0,160}"
)
def _vanish(action: Action, said: re.Match[str]) -> Action:
    rounds = ROUNDS_PER_HOUR if find("1 hour", said[0]) else None
    vanished = _on_itself(action, Effect("vanished", lasts=rounds))
    return _told(vanished, said) if find("or a creature", said[0]) else vanished


@_special(
    rf"touches another creature[^.]{{0,30}}\. the target magically regains ({AMOUNT}) hit points"
    r"( and is freed from any curse, disease, poison, blindness, or deafness"
    r"|\. in addition, the touch removes all diseases and neutralizes all poisons[^.]{0,30})?"
)
def _healing_touch(action: Action, said: re.Match[str]) -> Action:
    touch = Payload(healing=dice_of(said[1]), script="cleansing touch" if said[2] else "")
    return replace(action, aim=Aim.ALLY, reach=5, payloads=(touch,))


@_special(
    r"transforms into [^.]{1,40}, moves up to "
    rf"{FEET}, and reverts to its normal form\. "
    r"while in \w{1,20} form, [^.]{1,30} is immune to all damage[^.]{0,120}"
    r"(?:\. equipment [^.]{1,100})?"
)
def _whirl_away(action: Action, said: re.Match[str]) -> Action:
    """Nothing can hold or hurt it on the way, so it is as good as a teleport."""
    return _teleport(action, said)


@_special(
    r"teleports itself and (?P<others>up to \w{1,10} willing creatures)[^.]{1,200}?, "
    r"up to (?P<miles>\d) miles? away"
)
def _teleport_far(action: Action, said: re.Match[str]) -> Action:
    note = Payload(note=f"It can take {said['others']} from beside it: move them too.")
    feet, tags = int(said["miles"]) * _MILE, frozenset({Tag.UNSEEN})
    return replace(
        action, aim=Aim.SQUARE, range=feet, tags=tags, payloads=(note,), script="monster teleport"
    )


@_special(
    rf"(?:and up to (?P<others>{COUNT}) willing creatures within {FEET} of it magically )?"
    r"(?:enters? the ethereal plane from the material plane|shifts from the material plane to the "
    r"ethereal plane),? or vice versa"
    r"(?:\. it is visible [^.]{1,200})?(?:\. (?P<needs>to do so, [^.]{1,100}\.))?"
)
def _etherealness(action: Action, said: re.Match[str]) -> Action:
    step = Payload(effects=(Effect("ethereal"),), note=said["needs"] or "")
    if said["others"]:
        action = replace(action, reach=int(said[2]), targets=count_of(said["others"]))
    aim = Aim.ALLY if said["others"] else Aim.SELF
    return replace(action, aim=aim, payloads=(step,), script="toggle")


@_special(
    r"releases its (\w{1,20}) to hover [^.]{1,80}\. if [^.]{1,80} as a bonus action to fly up to "
    rf"{FEET} and either make one attack [^.]{{1,80}}"
    r"(?:\. [^.]{0,40}hovering [^.]{1,100}){0,2}"
)
def _dancing_weapon(action: Action, said: re.Match[str]) -> Action:
    weapon = Effect("hovering weapon", amount=int(said[2]), detail=said[1].lower())
    return replace(_on_itself(action, weapon), script="toggle")


@_special(
    r"(?<=^until the end of its next turn, the )[^.]{1,40}?gains a \+2 bonus to its AC, has "
    r"advantage on dexterity saving throws, and can use its (\w{1,20}) attack as a bonus action"
)
def _haste(action: Action, said: re.Match[str]) -> Action:
    return _on_itself(action, Effect("hastened", lasts=Until.ITS_TURN_ENDS, detail=said[1].lower()))


@_special(
    r"creates three illusory duplicates of itself(?P<light> if it isn't in bright light)?"
    r"(?:\. [^.]{0,200}(?:duplicates?|senses other than sight)[^.]{0,200}){0,8}"
)
def _duplicates(action: Action, said: re.Match[str]) -> Action:
    note = "Bright light ends the duplicates." if said["light"] else ""
    images = Payload(effects=(Effect("mirror image", amount=3),), note=note)
    return replace(action, aim=Aim.SELF, payloads=(images,))


@_special(
    r"(?:covers \w{1,4}self [^.]{1,60} with a magical illusion that makes \w{1,4} look like"
    r"|sets itself ablaze or extinguishes|touches a nonmagical metal object|sheds (?:bright"
    r"|dim) light"
    r"|reads the surface thoughts|touches a creature and magically knows"
    r"|touches a sleeping humanoid on the material plane|(?<=plane, )the \w{1,20} magically touches"
    r" a sleeping)(?!.*\b(?:damage|attack))[^\n]{0,1000}"
)
def _no_bearing(action: Action, said: re.Match[str]) -> Action:
    """A disguise, or a look into a mind. The story tells of it, and the GM gets its text."""
    return replace(action, aim=Aim.SELF, payloads=(Payload(note=action.text),))


@_special(rf"regains ({AMOUNT}) hit points")
def _heal_itself(action: Action, said: re.Match[str]) -> Action:
    return replace(action, aim=Aim.SELF, payloads=(Payload(healing=dice_of(said[1])),))


@_special(
    rf"creates [^.]{{1,60}} around itself or another creature it can see within {FEET} of it\. "
    r"the target gains a \+(\d) bonus to AC until the end of [^.]{1,30} next turn"
)
def _shield(action: Action, said: re.Match[str]) -> Action:
    shield = Effect("shimmering shield", lasts=Until.YOUR_TURN_ENDS, amount=int(said[2]))
    return replace(action, aim=Aim.ALLY, range=int(said[1]), payloads=(Payload(effects=(shield,)),))


@_special(
    r"increases in size[^.]{0,60}\. while enlarged, [^.]{1,30} is large, [^.]{1,200}"
    r"(?:\. if [^.]{1,30} lacks the room[^.]{1,100})?"
)
def _enlarge(action: Action, said: re.Match[str]) -> Action:
    return _on_itself(action, Effect("giant-sized", lasts=ROUNDS_PER_MINUTE))


@_special(
    rf"can utter a special command or warning whenever a nonhostile creature [^.]{{1,30}}?{FEET}"
    r"[^.]{1,60}\. the creature can add a d4 to its roll [^.]{1,60}\. a creature can benefit from "
    r"only one [^.]{1,40}\. this effect ends if [^.]{1,30} is incapacitated"
)
def _leadership(action: Action, said: re.Match[str]) -> Action:
    return _on_itself(action, Effect("leading", lasts=ROUNDS_PER_MINUTE, amount=int(said[1])))


@_special(
    rf"pulls each creature (?:grappled by it|it is grappling) up to {FEET} straight toward it"
)
def _reel(action: Action, said: re.Match[str]) -> Action:
    pull = Payload(push=-int(said[1]), only=Only(having=("grappled",), held=True))
    return replace(action, aim=Aim.SELF, payloads=(pull,), script="on everyone")


@_special(
    rf"unleashes [^.]{{1,30}}\. creatures within {FEET} [^.]{{1,100}} can't regain hit points "
    r"until the end of [^.]{1,30} next turn"
)
def _negative_energy(action: Action, said: re.Match[str]) -> Action:
    blight = Payload(effects=(Effect("unhealing", lasts=Until.YOUR_TURN_ENDS),))
    return replace(
        action, aim=Aim.SELF, range=int(said[1]), payloads=(blight,), script="on everyone"
    )


@_special(
    r"(?:touches|[\w' ]{1,60}?(?:on|at|of)) (?:a|one|another) (?:willing "
    r")?creature[\w' ]{0,30}?"
    rf"(?: within {FEET}[\w ]{{0,10}})?\. the (?:target|creature) (?:magically )?regains "
    rf"({AMOUNT}) hit "
    r"points( and is (?:freed|cured) (?:from|of) (?:any|all) (?:(?:curse|disease|poison"
    r"|blindness|deafness)s?,? ?(?:or |and )?){1,5})?"
)
def _heal_another(action: Action, said: re.Match[str]) -> Action:
    touch = Payload(healing=dice_of(said[2]), script="cleansing touch" if said[3] else "")
    feet = int(said[1] or 0)
    return replace(action, aim=Aim.ALLY, range=feet, reach=0 if feet else 5, payloads=(touch,))


@_special(
    r"(?:can )?(?:transports? itself|[\w ]{0,30}travel) to a different plane(?: of existence)?\. "
    r"this works like the plane shift spell,? except [^.]{1,40}? (?:only affect|affect only) itself"
    r"[^.]{0,140}"
)
def _leave_the_plane(action: Action, said: re.Match[str]) -> Action:
    gone = Payload(effects=(Effect("banished"),), note=f"{action.text} It has left the fight.")
    return replace(action, aim=Aim.SELF, payloads=(gone,))


@_special(
    r"(?:can serve another creature as a familiar|(?:covers|cloaks|disguises) "
    r"\w{1,4}self[^.]{0,60} "
    r"(?:with|in) an? (?:magical )?illusion that makes \w{1,4} (?:look|appear))"
    r"(?!.*(?:\dd\d|saving throw|advantage))[^\n]{0,1200}"
)
def _for_the_story(action: Action, said: re.Match[str]) -> Action:
    return _no_bearing(action, said)


@_special(
    r"[^.\d]{0,60}?\b(?:an?|one|another) (?:willing |friendly |living )*"
    rf"(?P<whom>creature|ally|{'|'.join(CREATURE_TYPES)})(?: (?:that )?\w{{1,4}} can see)?"
    rf"(?: within {FEET}(?: of \w{{1,7}})?| with its \w+| other than itself)?"
    r"(?:\. (?:the|that) (?:target|creature)|,? (?:which|who)) (?:magically )?regains "
    rf"(?P<amount>{AMOUNT}) hit points{_CURES}?"
)
def _heal_someone(action: Action, said: re.Match[str]) -> Action:
    touch = Payload(healing=dice_of(said["amount"]), cures=_cured(said["ills"] or ""))
    feet, types = int(said[2] or 0), named_in(said["whom"], CREATURE_TYPES)
    healing = replace(action, aim=Aim.ALLY, range=feet, reach=0 if feet else 5, payloads=(touch,))
    return replace(healing, only=Only(types=types) if types else None)


@_special(rf"regains (?P<amount>{AMOUNT}) hit points{_CURES}")
def _cleanse_itself(action: Action, said: re.Match[str]) -> Action:
    mended = Payload(healing=dice_of(said["amount"]), cures=_cured(said["ills"]))
    return replace(action, aim=Aim.SELF, payloads=(mended,))


def _cured(ills: str) -> tuple[str, ...]:
    named = (name for word, name in CURED_BY.items() if find(word, ills))
    return tuple(dict.fromkeys((*named, *named_in(ills, CONDITIONS))))
