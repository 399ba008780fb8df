"""The phrases that say what an action does to its target, each with its meaning."""

import re
from collections.abc import Callable
from dataclasses import replace

from rules.content.prose.aims import only_in
from rules.content.prose.reading import Reading
from rules.content.prose.words import (
    ABILITY,
    AMOUNT,
    CONDITION,
    CONDITIONS,
    CREATURE_TYPES,
    DAMAGE_TYPE,
    DICE,
    FEET,
    HURT,
    SIZE,
    USER,
    VICTIM,
    damage_in,
    dice_of,
    named_in,
)
from rules.content.scores import ability_named
from rules.model import ROUNDS_PER_MINUTE, Damage, Effect, Save

Said = re.Match[str]
Meaning = Callable[[Reading, Said], bool | None]  # False: it makes no sense where it stands

PHRASES: list[tuple[re.Pattern[str], Meaning]] = []
SAVE = (
    rf"(?:must (?:then )?(?:succeed (?:on|at)|make|pass)(?: on)?|makes) an? DC (\d\d?) ({ABILITY})"
    r" sav(?:ing throw|e)"
)

# The variants of an attack that take its place by themselves.
DEPLETED = "depleted"
ENLARGED = "enlarged"

_VARIANTS = {
    r"if (?:used|wielded) (?:with|in) (?:two|both) hands(?: to make a melee attack)?": "two hands",
    r"with shillelagh": "shillelagh",
    r"in small or medium form": "small form",
    r"at range": "thrown",
    r"while enlarged": ENLARGED,
    r"if the swarm (?:has half of its hit points or fewer|is bloodied)": DEPLETED,
}
_KIND = f"(?:creature|target|elf|{'|'.join(CREATURE_TYPES)})"
_TURN_START = rf"at the (?:start|end) of each of (?:its|their|{USER})\s?turns"
_ROUNDS = {"round": 1, "minute": ROUNDS_PER_MINUTE, "hour": 600, "day": 14_400}


def phrase(pattern: str) -> Callable[[Meaning], Meaning]:
    """Where two phrases could start at the same word, the one defined first is taken."""

    def register(meaning: Meaning) -> Meaning:
        PHRASES.append((re.compile(rf"(?:{pattern})(?![\w'])", re.IGNORECASE), meaning))
        return meaning

    return register


# Who is affected.


@phrase(
    rf"if (?:the target|it) is (?:an? )?(?:{SIZE} or smaller(?: {_KIND})?|{_KIND})"
    rf"(?: or a flammable object| other than an? {_KIND}(?: or (?:an? )?{_KIND})?"
    rf"| that isn't an? {_KIND}(?: or (?:an? )?{_KIND})?| grappled by [\w ]{{1,30}})?(?=,)"
)
def _if_the_target_is(reading: Reading, said: Said) -> bool:
    reading.begin(only_in(said[0]))
    # It may depend on an earlier save too, which a payload of its own would roll a second time.
    return not any(payload.save for payload in reading.payloads)


@phrase(rf"if it is a {SIZE} or smaller creature")
def _if_it_is_small_enough(reading: Reading, said: Said) -> bool:
    effects, save = reading.payload.effects, reading.payload.save
    reading.change(effects=())
    reading.begin(only_in(said[0]))
    reading.change(effects=effects)
    return save is None


# Saves.


@phrase(rf"{SAVE}(?: against (?:this magic|disease|being magically petrified))?(?: or)?")
def _save(reading: Reading, said: Said) -> None:
    reading.begin(None if reading.payload.save else reading.payload.only)
    reading.change(save=Save(ability_named(said[2]), int(said[1])))


@phrase(r"on a fail(?:ed sav(?:e|ing throw)|ure)")
def _on_a_failure(reading: Reading, said: Said) -> bool:
    return reading.payload.save is not None


@phrase(
    r"(?:or |and |(?:on a success(?:ful save)?|if the saving throw is successful), "
    rf"{VICTIM} takes (?:only )?)half (?:as much|the|that)? ?(?:{DAMAGE_TYPE} )?(?:damage)? ?"
    r"(?:on a success(?:ful (?:one|save))?|and isn't [\w ]{1,40})?"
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
    r"can repeat (?:the|this) sav(?:ing throw|e) (?:at the end of|on) each of (?:its|their) turns"
    r"(?:,? ending the [\w ]{1,25}?(?: on (?:itself|themselves))? "
    r"(?:on a success|with a successful save))?"
)
def _repeated_save(reading: Reading, said: Said) -> bool:
    save = reading.payload.save
    return save is not None and reading.amend(repeat_save=replace(save, half=False))


@phrase(
    r"(?:(?:if|on) [^.]{0,60}success[^.]{0,80}, (?:the \w{1,8}|it)|a target that succe[\w ]{1,40}?)"
    r" is (?:then )?immune to [^.]{1,90} for (?:the next )?24 hours"
)
def _immunity(reading: Reading, said: Said) -> bool:
    if reading.payload.save is None:
        return False
    reading.script("immune after a save")
    return True


# Damage.


@phrase(rf"(?:or )?({HURT}) (?:in melee or ({HURT}) )?({'|'.join(_VARIANTS)})")
def _other_damage(reading: Reading, said: Said) -> bool:
    if said[2]:
        reading.change(damage=damage_in(said[1]))
    label = next(v for k, v in _VARIANTS.items() if re.fullmatch(k, said[3], re.IGNORECASE))
    reading.variants[label] = damage_in(said[2] or said[1])
    return bool(reading.payloads[0].damage)


@phrase(rf"({AMOUNT}) ({DAMAGE_TYPE}) or ({DAMAGE_TYPE}) damage(?: \([\w' ]{{1,40}} choice\))?")
def _choice_of_type(reading: Reading, said: Said) -> None:
    before, dice = reading.payload.damage, dice_of(said[1])
    reading.change(damage=(*before, Damage(dice, said[2].lower())))
    if len(reading.payloads) == 1:
        reading.variants[said[3].lower()] = (*before, Damage(dice, said[3].lower()))


@phrase(rf"takes? ({HURT}) {_TURN_START}|{_TURN_START}, {VICTIM} takes ({HURT})")
def _ongoing_damage(reading: Reading, said: Said) -> bool:
    return reading.amend(ongoing=damage_in(said[1] or said[2])[0])


@phrase(rf"(?:tak(?:es?|ing) )?(?:an (?:extra|additional) )?({HURT})")
def _damage(reading: Reading, said: Said) -> bool:
    if reading.tie or reading.severe:
        return False
    reading.change(damage=reading.payload.damage + damage_in(said[1]))
    return True


@phrase(
    r"(?:its|the target's) hit point maximum (?:is reduced|decreases) by an amount equal to the "
    r"(?:necrotic )?damage taken(, and [\w ]{1,30} regains hit points equal to that amount)?"
    r"|have its hit point maximum reduced by an amount equal to the damage taken"
)
def _life_drain(reading: Reading, said: Said) -> None:
    if said.start() == 0:
        reading.begin()
    reading.script("blood drain" if said[1] else "life drain")


@phrase(rf"the target's strength score is reduced by ({DICE})")
def _strength_drain(reading: Reading, said: Said) -> None:
    reading.script("strength drain")


@phrase(
    r"if the poison damage reduces the target to 0 hit points, the target is stable but poisoned "
    r"for 1 hour, even after regaining hit points, and is paralyzed while poisoned in this way"
    r"|a creature reduced to 0 hit points by [\w ]{1,40} is stable but poisoned for 1 hour, even "
    r"after regaining hit points, and paralyzed while poisoned in this way"
)
def _paralysing_venom(reading: Reading, said: Said) -> None:
    reading.begin()
    reading.script("paralysing venom")


@phrase(r"drops? to 0 hit points")
def _drop(reading: Reading, said: Said) -> None:
    reading.script("drop to 0")


# Conditions and other effects.


@phrase(r"(?:grappled|grapple the target) \(escape DC (\d\d?)\)(?: from [\w ]{1,30}?(?=,|$| and))?")
def _grapple(reading: Reading, said: Said) -> None:
    reading.add(Effect("grappled", escape_dc=int(said[1])))
    reading.tie = "grappled"


@phrase(rf"(?:until (?:this|the) (grapple|poison|curse) ends|while ({CONDITION})(?: in this way)?)")
def _while(reading: Reading, said: Said) -> bool:
    name = (said[2] or f"{said[1].rstrip('e')}ed").lower()
    if all(effect.name != name for effect in reading.payload.effects):
        return False
    if said.start() and reading.tie != name:
        # It follows the condition that it ties: "unconscious while poisoned".
        part = "severe" if reading.severe else "effects"
        *earlier, last = getattr(reading.payload, part) or (Effect(name),)
        if last.name == name:
            return False
        reading.change(**{part: (*earlier, replace(last, tied_to=name))})
    reading.tie = name
    return True


@phrase(rf"(?:knocked )?({CONDITION})(?: by (?:webbing|the [\w-]{{1,20}}))?")
def _condition(reading: Reading, said: Said) -> None:
    reading.add(Effect(named_in(said[1], CONDITIONS)[0]))


@phrase(r"cursed with (\w{1,20} lycanthropy)")
def _lycanthropy(reading: Reading, said: Said) -> None:
    reading.add(Effect(said[1].lower()))


@phrase(r"can't regain hit points")
def _no_healing(reading: Reading, said: Said) -> None:
    reading.add(Effect("unable to heal"))


@phrase(
    r"can't use reactions, its speed is halved, and it can't make more than one attack on its turn"
)
def _slowed(reading: Reading, said: Said) -> None:
    reading.add(Effect("sluggish"))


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
    reading.add(Effect("burning", escape_dc=0))


@phrase(r"swallowed(?: by the \w{1,20})?(?:, and the grapple ends)?")
def _swallowed(reading: Reading, said: Said) -> None:
    reading.add(Effect("swallowed"))
    reading.script("swallow")


@phrase(
    rf"if {USER}takes (\d{{1,3}}) damage or more on a single turn from [\w ]{{1,30}}, {USER}must "
    r"succeed on a DC (\d\d?) constitution saving throw at the end of that turn or regurgitate[^.]*"
)
def _regurgitation(reading: Reading, said: Said) -> bool:
    return reading.amend(amount=int(said[1]), detail=said[2])


@phrase(
    rf"(pushed|flung|pulled) (?:up to |back )?{FEET}(?: straight)?"
    r"(?: (?:away|back)(?: from (?:the )?[\w-]{1,20}(?: turtle)?)?| toward (?:the )?[\w-]{1,20})?"
)
def _push(reading: Reading, said: Said) -> None:
    reading.change(push=int(said[2]) * (-1 if said[1].lower() == "pulled" else 1))


# How effects end.


@phrase(r"(?:these effects last )?for (\d{1,3}|one|an?) (round|minute|hour|day)s?")
def _duration(reading: Reading, said: Said) -> bool:
    count = int(said[1]) if said[1].isdigit() else 1
    return reading.amend(rounds=max(1, count) * _ROUNDS[said[2].lower()])


@phrase(rf"until the (?:start|end) of {USER}next turn")
def _until_next_turn(reading: Reading, said: Said) -> bool:
    return reading.amend(until_next_turn=True)


@phrase(r"for the same duration")
def _same_duration(reading: Reading, said: Said) -> bool:
    return (
        reading.severe
        and reading.lasting is not None
        and reading.amend(tied_to=reading.lasting.name)
    )


@phrase(
    rf"as an action, {VICTIM} can make a DC (\d\d?) strength check, "
    r"(?:bursting|escaping from) the \w{1,12} on a success"
)
def _breaking_free(reading: Reading, said: Said) -> bool:
    return reading.amend(escape_dc=int(said[1]))


@phrase(
    r"(?:this effect ends for a creature if the creature|or until it|the target wakes up if it) "
    r"takes damage or [\w ]{1,25} an action to (?:wake it|shake it awake)"
)
def _waking(reading: Reading, said: Said) -> bool:
    def lighter(effects: tuple[Effect, ...]) -> tuple[Effect, ...]:
        return tuple(replace(e, name="asleep") if e.name == "unconscious" else e for e in effects)

    before = reading.payload
    reading.change(effects=lighter(before.effects), severe=lighter(before.severe))
    return reading.payload != before
