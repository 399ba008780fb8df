"""The phrases that impose conditions, and say how they end."""

from dataclasses import replace

from rules.content.prose.phrasebook import Phrasebook, Said
from rules.content.prose.reading import Reading
from rules.content.prose.save_phrases import SAVE, save_in
from rules.content.prose.words import (
    CONDITION,
    DICE,
    FEET,
    HURT,
    NAME,
    USER,
    VICTIM,
    damage_in,
    find,
    named_in,
)
from rules.model import CONDITIONS, Effect, Payload, Throw, Until
from rules.names import bare
from rules.terms import ROUNDS_IN

_WHOM = rf"(?:{NAME}(?=$|[,;]| and| on a| if| as| or)|(?:the )?[\w-]{{1,20}}(?: turtle)?)"
_STAGES = {
    ("restrained", "petrified"): "turning to stone",
    ("incapacitated", "unconscious"): "drowsing",
    ("incapacitated", "paralyzed"): "stiffening",
}

phrase = Phrasebook()


@phrase(r"grappled \(escape DC (\d\d?)\)(?: from [\w' ]{1,40}?(?=,|$| and))?")
def _grapple(reading: Reading, said: Said) -> None:
    reading.add(Effect("grappled", escape_dc=int(said[1])))
    reading.tie = "grappled"


@phrase(
    rf"(?:until (?:this|the) (grapple|poison|curse) ends|while ({CONDITION}|cursed|diseased"
    r"|afflicted)"
    rf"(?: in this way| by {NAME}(?:'s \w+)?(?=,))?)"
)
def _while(reading: Reading, said: Said) -> bool:
    name = (said[2] or f"{said[1].rstrip('e')}ed").lower()
    if not reading.has(name) and all(effect.name != name for effect in reading.payload.severe):
        return False
    reading.severe |= not reading.has(name)
    if (
        said.start()
        and reading.tie != name
        and not find(r"\b(?:and,?|save,) $", said.string[: said.start()])
    ):
        # It follows the condition that it ties: "unconscious while poisoned".
        part = "severe" if reading.severe else "effects"
        *earlier, last = getattr(reading.payload, part) or (Effect(name),)
        if last.name == name:
            return False
        reading.change(**{part: (*earlier, replace(last, tied_to=name))})
    reading.tie = name
    return True


@phrase(
    rf"^(?:an?|the|each) ({CONDITION}|cursed|diseased|afflicted) (?:creature|target)(?= has| "
    r"can't|'s| takes)|^(?:an?|the) (afflicted|cursed) (?:creature|target)(?= is)"
)
def _one_that_has_it(reading: Reading, said: Said) -> bool:
    reading.tie = (said[1] or said[2]).lower()
    return reading.has(reading.tie)


@phrase(rf"an? ({CONDITION}) creature is ({CONDITION})")
def _and_so(reading: Reading, said: Said) -> bool:
    """What came with the first condition goes with it too, so that one save ends them all."""
    cause = said[1].lower()
    others = [replace(e, tied_to=cause) for e in reading.payload.effects if e.name != cause]
    first = [e for e in reading.payload.effects if e.name == cause]
    reading.change(effects=(*first, *others, Effect(said[2].lower(), tied_to=cause)))
    return bool(first)


@phrase(
    r"(restrained|incapacitated) and then (petrified|unconscious|paralyzed)"
    r"(?: for (\d{1,2}) (minute|hour)s?)?"
    r"(?P<again>, and it can repeat the saving throw at the end of each of its turns)?"
)
def _worsening(reading: Reading, said: Said) -> bool:
    """A second failure, as its next turn ends, brings the second condition for `amount` rounds."""
    name, save = _STAGES.get((said[1].lower(), said[2].lower())), reading.payload.save
    rounds = int(said[3]) * ROUNDS_IN[said[4].lower()] if said[3] else 0
    reading.add(Effect(name or "", repeat_save=save, amount=rounds))
    return bool(name and save) and bool(said["again"]) == (name == "stiffening")


@phrase(
    rf"(?:knocked )?({CONDITION})(?: by (?:webbing|it|{NAME}(?=$|[,;]| and| for| until)|the "
    r"[\w-]{1,20})| in (?!this|that|the same|addition|place)[a-z' ]{1,30}?(?=$|,| and| for| "
    r"until))?"
)
def _condition(reading: Reading, said: Said) -> None:
    reading.add(Effect(named_in(said[1], CONDITIONS)[0]))


@phrase(r"instead of dealing damage, [\w ]{1,30} can grapple the target \(escape DC (\d\d?)\)")
def _grapple_instead(reading: Reading, said: Said) -> None:
    reading.variants["grapple"] = Payload(effects=(Effect("grappled", escape_dc=int(said[1])),))


@phrase(
    rf"(?:and )?{USER}can't [\w' -]{{1,40}} (?:(?:another|a different) (?:target|creature)|other "
    r"targets)"
    r"(?: with (?:its|that|the same) \w{1,20})?"
    rf"|if {USER}isn't already \w{{1,15}} a creature"
)
def _one_at_a_time(reading: Reading, said: Said) -> bool:
    reading.add(Effect("sole catch", detail=bare(reading.action.name)))
    return reading.tie == "grappled"


@phrase(
    rf"{USER}(?:can automatically hit|automatically hits) the target with its "
    r"(\w{1,20}(?: (?!attack|and)\w{1,20}(?=,| attack| and))?)(?: attack)?"
)
def _coiled(reading: Reading, said: Said) -> bool:
    reading.add(Effect("coiled", detail=said[1].lower()))
    return bool(reading.tie)


@phrase(
    rf"{USER}can (\w{{1,20}}) only the grappled creature and has advantage on attack rolls to do so"
)
def _clamped(reading: Reading, said: Said) -> bool:
    reading.add(Effect("clamped", detail=said[1].lower()))
    return bool(reading.tie)


@phrase(
    rf"(?:(?:it|{NAME}) )?has advantage on (\w{{1,20}}(?: \w{{1,20}})?) attacks against (?:the "
    r"(?:grappled (?:target|creature)|creature it is grappling)|(?:this|that|the) target)"
)
def _gripped(reading: Reading, said: Said) -> bool:
    reading.add(Effect("clamped", detail=said[1].lower()))
    return reading.tie == "grappled" and said[1].lower() == bare(reading.action.name)


@phrase(r"has disadvantage on wisdom saving throws and all ability checks")
def _befuddled(reading: Reading, said: Said) -> None:
    reading.add(Effect("befuddled"))


@phrase(
    rf"{USER}(?:can then (?:fly|move)|then (?:flies|moves)) up to (?:half )?(?:its|his|her) "
    r"(?:fly(?:ing)? )?speed(?: without provoking (?:an )?opportunity attacks?)?"
)
def _moving_on(reading: Reading, said: Said) -> bool:
    reading.set(script="extra move")
    return reading.action.attack_bonus is None


@phrase(r"(?:can't|unable to) regain hit points(?! except| unless)")
def _no_healing(reading: Reading, said: Said) -> None:
    if not reading.attach(Effect("unhealing")):
        reading.add(Effect("unhealing"))


@phrase(
    r"can't use reactions, its speed is halved, and it can't make more than one attack on its turn"
)
def _slowed(reading: Reading, said: Said) -> None:
    reading.add(Effect("sluggish"))


@phrase(
    rf"{VICTIM} can (?:use|take) either an action or a bonus action on its turn, (?:but )?not both"
)
def _one_action(reading: Reading, said: Said) -> bool:
    return reading.has("sluggish") or reading.attach(Effect("laboured"))


@phrase(r"(?:can't|unable to) (?:take|use) reactions")
def _no_reactions(reading: Reading, said: Said) -> None:
    if not reading.attach(Effect("unready")):
        reading.add(Effect("unready"))


@phrase(
    r"(?:nonmagical armor worn by the target|if the target is wearing nonmagical metal armor, its "
    r"armor) is partly (?:dissolved|corroded) and takes a permanent and cumulative -1 penalty to "
    r"the AC it offers"
)
def _corrosion(reading: Reading, said: Said) -> None:
    reading.script("corrode")
    what = "nonmagical metal" if "metal" in said[0] else "nonmagical"
    reading.remark(f"Only {what} armour corrodes: if this is not, take the condition off")


@phrase(r"the armor is destroyed if the penalty reduces its AC to 10")
def _corroded_away(reading: Reading, said: Said) -> bool:
    return reading.payload.script == "corrode"


@phrase(
    r"(?:have|has) disadvantage on strength(-based attack rolls, strength)? checks,? "
    r"and strength saving throws"
)
def _weakened(reading: Reading, said: Said) -> None:
    reading.add(Effect("weakened" if said[1] else "straining"))


@phrase(r"begins to turn to stone and is restrained")
def _turning_to_stone(reading: Reading, said: Said) -> bool:
    save = reading.payload.save
    reading.add(Effect("turning to stone", repeat_save=save))
    return save is not None


@phrase(r"ignites")
def _burning(reading: Reading, said: Said) -> None:
    reading.add(Effect("burning"))


@phrase(rf"swallowed(?: by {NAME}(?=$|,| and)| by the \w{{1,20}})?(?:, and the grapple ends)?")
def _swallowed(reading: Reading, said: Said) -> None:
    reading.add(Effect("swallowed"))
    reading.script("swallow")


@phrase(
    rf"if {USER}takes (\d{{1,3}}) damage or more on a single turn from [\w' ]{{1,50}}, {USER}must "
    r"succeed on a DC (\d\d?) constitution saving throw at the end of that turn or regurgitate[^.]*"
)
def _regurgitation(reading: Reading, said: Said) -> bool:
    return reading.amend(amount=int(said[1]), detail=said[2])


@phrase(rf"(?:flung|thrown) up (?:to )?{FEET}(?: away from [\w ]{{1,30}}?)? in a random direction")
def _thrown(reading: Reading, said: Said) -> None:
    reading.set(throw=Throw(int(said[1])))
    reading.script("throw")


@phrase(
    rf"if a thrown target strikes [^.]{{1,50}}, the target takes ({HURT}) for every 10 feet it "
    r"was thrown"
)
def _crash(reading: Reading, said: Said) -> bool:
    if throw := reading.action.throw:
        reading.set(throw=replace(throw, damage=damage_in(said[1])[0]))
    return throw is not None


@phrase(
    rf"if the target is thrown at another creature, that creature {SAVE} or take the same damage "
    r"and be knocked prone"
)
def _collision(reading: Reading, said: Said) -> bool:
    if throw := reading.action.throw:
        reading.set(throw=replace(throw, save=save_in(said[0])))
    return throw is not None


@phrase(
    rf"(pushed|flung|pulled|knocked(?= back)|thrown) (?:up to |back |away )?{FEET}(?: straight| "
    r"directly)?"
    rf"(?: (?:away|back(?:ward)?)(?: from {_WHOM})?| toward {_WHOM})?"
)
def _push(reading: Reading, said: Said) -> bool:
    reading.change(push=int(said[2]) * (-1 if said[1].lower() == "pulled" else 1))
    return not reading.severe  # a push comes with any failure


@phrase(
    r"(?:these effects last for|the effect lasts(?: for)?|for) "
    r"(\d{1,3}|one|an?) (round|minute|hour|day)s?"
)
def _duration(reading: Reading, said: Said) -> bool:
    count = int(said[1]) if said[1].isdigit() else 1
    if reading.has("stiffening"):  # it is the paralysis that lasts so long
        return reading.amend(amount=count * ROUNDS_IN[said[2].lower()])
    return reading.time(max(1, count) * ROUNDS_IN[said[2].lower()])


@phrase(rf"for ({DICE}) (round|minute|hour|day)s?")
def _rolled_duration(reading: Reading, said: Said) -> bool:
    """They land for one such unit, which the script then multiplies."""
    free = not reading.payload.script and not reading.severe
    timed = reading.time(ROUNDS_IN[said[2].lower()])
    reading.change(script="rolled duration", amount=said[1].replace(" ", ""))
    return free and timed


@phrase(rf"until the (start|end) of ({USER})next turn")
def _until_next_turn(reading: Reading, said: Said) -> bool:
    starts, whose = said[1].lower() == "start", said[2].lower().split()[-1]
    if whose in ("its", "their", "target's", "creature's"):
        return reading.time(Until.ITS_TURN_STARTS if starts else Until.ITS_TURN_ENDS)
    return reading.time(Until.YOUR_TURN_STARTS if starts else Until.YOUR_TURN_ENDS)


@phrase(r"for the same duration")
def _same_duration(reading: Reading, said: Said) -> bool:
    return (
        reading.severe
        and reading.lasting is not None
        and reading.amend(tied_to=reading.lasting.name)
    )


@phrase(
    rf"as an action, {VICTIM} can make a DC (\d\d?) strength check, "
    r"(?:bursting|escaping from|breaking)(?: through| free of)? the [\w ]{1,24}? on a success"
)
def _breaking_free(reading: Reading, said: Said) -> bool:
    return reading.amend(escape_dc=int(said[1]))


@phrase(
    r"(?:this effect ends for a creature if the creature|or until it|the target wakes up if it) "
    r"takes damage or [\w ]{1,25} an action to (?:wake it|shake it awake)"
    r"|(?:this effect ends for the target if it|which ends early if the target|(?:or )?until it"
    r"|(?:an? |the )[\w ]{1,24} (?:wakes(?: up)?|awakens) if it) takes (?:any )?damage"
    r"(?:,? or [\w ]{1,50} action to (?:wake it(?: up)?|(?:shake|slap)[\w ]{1,24} awake))?"
)
def _waking(reading: Reading, said: Said) -> bool:
    return reading.has("drowsing") or _lighten(reading, "asleep")


@phrase(
    r"(?:or )?until it takes (?:any )?damage"
    r"|(?:the|this) (?:effect|condition) ends (?:early )?(?:for (?:a|the) \w+ )?if "
    rf"{VICTIM} takes (?:any )?damage"
    r"(?P<shaken>,? or (?:if )?[\w ]{1,30} action to (?:wake|shake|slap|rouse)[\w ]{1,40}$)?"
)
def _until_it_is_hurt(reading: Reading, said: Said) -> bool:
    if said["shaken"] and _lighten(reading, "asleep"):
        return True
    shaken = not said["shaken"] or reading.attach(Effect("within help"))
    return shaken and reading.attach(Effect("ends with damage"))


@phrase(rf"or until {NAME} dies")
def _until_its_source_dies(reading: Reading, said: Said) -> bool:
    return reading.attach(Effect("ends with its source"))


@phrase(r"another creature can use an action to shake the target awake")
def _shaken_awake(reading: Reading, said: Said) -> bool:
    return _lighten(reading, "drugged")


def _lighten(reading: Reading, name: str) -> bool:
    """Turns unconsciousness into something that the target can be woken from."""

    def lighter(effects: tuple[Effect, ...]) -> tuple[Effect, ...]:
        return tuple(replace(e, name=name) if e.name == "unconscious" else e for e in effects)

    before = reading.payload
    reading.change(effects=lighter(before.effects), severe=lighter(before.severe))
    return reading.payload != before


@phrase(
    r"must succeed on a strength contest against [\w ]{1,30} or be pulled up to \d{1,3} feet "
    r"toward [\w ]{1,30}"
)
def _tug_of_war(reading: Reading, said: Said) -> None:
    reading.script("tug of war")
