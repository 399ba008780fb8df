"""The phrases that say who is affected, and what save they make."""

from dataclasses import replace

from rules.content.prose.aims import only_in
from rules.content.prose.phrasebook import Phrasebook, Said
from rules.content.prose.reading import Reading
from rules.content.prose.words import (
    ABILITY,
    CONDITION,
    CREATURE_TYPES,
    DAMAGE_TYPE,
    SIZE,
    USER,
    VICTIM,
    find,
    size_named,
)
from rules.content.scores import ability_named
from rules.model import Effect, Only, Save, Size

SAVE = (
    r"(?:must (?:then |each )?(?:succeed (?:on|at)|make|pass)(?: on)?|makes) "
    rf"an? (?:successful )?DC (\d\d?) ({ABILITY})(?: or {ABILITY})? sav(?:ing throw|e)"
    r"(?: \((?:the )?\w{1,10}'s choice\))?"
)
_KIND = f"(?:creature|target|elf|{'|'.join(CREATURE_TYPES)})"

phrase = Phrasebook()


def save_in(words: str) -> Save | None:
    said = find(rf"DC (\d\d?) ({ABILITY})(?: or ({ABILITY}))? sav", words)
    other = ability_named(said[3]) if said and said[3] else None
    return said and Save(ability_named(said[2]), int(said[1]), or_ability=other)


@phrase(rf"if it is ({SIZE}) or smaller(?=, it is also)")
def _if_it_is_small_enough_too(reading: Reading, said: Said) -> bool:
    """Larger creatures get a payload of their own, with the same save, and none of what follows."""
    largest = size_named(said[1])
    if reading.payload.only or not reading.payload.save or largest is Size.GARGANTUAN:
        return False
    reading.payloads.insert(-1, replace(reading.payload, only=Only(smallest=Size(largest + 1))))
    reading.change(only=Only(largest))
    return True


@phrase(r"if the (?:target|creature) has (\d{1,3}) hit points or fewer(?=,)")
def _if_it_is_weak(reading: Reading, said: Said) -> bool:
    fits = reading.awaits_failure and reading.payload.only is None
    reading.change(only=Only(most_hp=int(said[1])))
    return fits


@phrase(r"any other target")
def _if_it_is_stronger(reading: Reading, said: Said) -> bool:
    """Each target makes one save, since it qualifies for only one of the two payloads."""
    save, most = reading.payload.save, (reading.payload.only or Only()).most_hp
    reading.begin(Only(least_hp=(most or 0) + 1))
    reading.change(save=save)
    return most is not None


@phrase(r"if the target is a creature that has (\d{1,3}) hit points or fewer(?=,)")
def _if_it_is_weak_enough(reading: Reading, said: Said) -> bool:
    reading.begin(Only(most_hp=int(said[1])))
    return not any(payload.save for payload in reading.payloads)


@phrase(
    rf"if (?:the target|the creature|it) is (?:an? )?(?:{SIZE} or smaller(?: {_KIND})?"
    rf"|(?:non-{_KIND} |living )?{_KIND}(?: or (?:an? )?{_KIND})?)"
    r"(?: or a flammable object(?: that isn't being worn or carried)?| other than an? "
    rf"{_KIND}(?: or (?:an? )?{_KIND})?"
    rf"| that isn't an? {_KIND}(?: or (?:an? )?{_KIND})?| grappled by [\w ]{{1,30}})?(?=,| it )"
)
def _if_the_target_is(reading: Reading, said: Said) -> bool:
    reading.begin(only_in(said[0]))
    # It may depend on an earlier save too, which a payload of its own would roll a second time.
    afresh = not said.start() and find(r"^[^,]*, it (?:must|makes a DC|is grappled)", said.string)
    is_a_hit = reading.action.attack_bonus is not None
    return bool(afresh and is_a_hit) or not any(payload.save for payload in reading.payloads)


@phrase(rf"if it is a {SIZE} or smaller creature")
def _if_it_is_small_enough(reading: Reading, said: Said) -> bool:
    effects, save = reading.payload.effects, reading.payload.save
    reading.change(effects=())
    reading.begin(only_in(said[0]))
    reading.change(effects=effects)
    return save is None


@phrase(rf"{SAVE}(?: against (?:this magic|disease|being magically petrified))?(?: or)?")
def _save(reading: Reading, said: Said) -> None:
    reading.begin(None if reading.payload.save else reading.payload.only)
    reading.change(save=save_in(said[0]))


@phrase(
    r"on a fail(?:ed sav(?:e|ing throw)|ure)|a \w{1,8} that fails the sav(?:e|ing throw)(?! by)"
)
def _on_a_failure(reading: Reading, said: Said) -> bool:
    return reading.payload.save is not None


@phrase(
    r"(?:or |and |(?:on a success(?:ful save)?|if the saving throw is successful),? "
    rf"{VICTIM} takes (?:only )?)half (?:as much|the|that)? ?(?:{DAMAGE_TYPE} )?(?:damage)? ?"
    r"(?:on a success(?:ful (?:one|save))?|(?:and |but |,)? ?(?:isn't|is not|doesn't|suffers no"
    r"|avoids) [\w '-]{1,60}(?:(?:, \w+(?: \w+)?)*, or [\w ]{1,30})?)?"
)
def _half_on_a_success(reading: Reading, said: Said) -> bool:
    save = reading.payload.save
    if save:
        reading.change(save=replace(save, half=True))
    return save is not None


@phrase(rf"if (?:the sav(?:e|ing throw) fails|{VICTIM} fails the saving throw) by 5 or more")
def _failing_badly(reading: Reading, said: Said) -> bool:
    reading.severe = True
    return reading.payload.save is not None


@phrase(
    r"can (?:also )?(?:repeat (?:the|this|its)|make (?:a new|another|a (?P<save>DC \d\d? "
    r"\w{1,12}))) "
    r"sav(?:ing throw|e) (?:at the end of|on) each of "
    r"(?:its|their) turns"
    r"(?:,? ending the [\w ]{1,25}?(?: on (?:itself|themselves))? "
    r"(?:on a success|with a successful save))?"
)
def _repeated_save(reading: Reading, said: Said) -> bool:
    save = save_in(said[0]) if said["save"] else reading.payload.save
    if save is None:
        return False
    # "A stunned creature can repeat it" may speak of what only a bad failure brings.
    whose = find(rf"^(?:an?|the) ({CONDITION}) ", said.string)
    severe = [effect.name for effect in reading.payload.severe if not effect.tied_to]
    reading.severe |= bool(
        whose and whose[1].lower() in severe and not reading.has(whose[1].lower())
    )
    reading.bind()
    return reading.amend(repeat_save=replace(save, half=False))


@phrase(
    rf"with disadvantage if {USER}is within line of sight, ending the effect on itself on a success"
)
def _harder_in_sight(reading: Reading, said: Said) -> bool:
    return reading.attach(Effect("daunted"))


@phrase(
    r"(?:(?:if|on) [^.]{0,60}success[^.]{0,80}, (?:the \w{1,8}|it)|a target that succe[\w ]{1,40}?)"
    r" is (?:then )?immune to [^.]{1,90} for (?:the next )?24 hours"
    r"|(?:if|when|once|on) [^.]{0,60}succe[^.]{0,80}? (?:the \w{1,8}|it) (?:is immune to|can't be "
    r"(?:affected|\w{1,12} in this way) by) [^.]{1,90} for (?:the next )?24 hours"
)
def _immunity(reading: Reading, said: Said) -> bool:
    if reading.payload.save is None or reading.payload.script:
        return False
    # One that ends by a later save leaves its bearer immune too.
    either_way = find(r"\bend", said[0]) or reading.has("wavering")
    reading.script("immune after trying" if either_way else "immune after a save")
    return True
