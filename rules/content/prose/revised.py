"""Rewords 2024's stat blocks in the 2014 way, so that one reader serves them all."""

import re
from functools import cache

from rules.content.prose.exact_rewordings import in_srd_words
from rules.content.prose.words import ABILITY, AMOUNT, CONDITION, HURT, NAME, SIZE

SAVE_LINE = (
    rf"({ABILITY}) Saving Throw: DC (\d\d?)(?:,? ((?:[^.()]|\([^()]{{0,200}}\)){{1,300}}))?\. "
)
_HALF = (
    r" Success: Half damage(?: only|, and the target (?:moves to an unoccupied space|is pushed 5 "
    r"feet) [^.]{1,50})?\."
)
_STAGES = (
    rf"(?:First )?Failure: The target is (?P<first>restrained|incapacitated)[^:]{{1,140}}? repeats "
    r"the save(?: at the end of its next turn[^.]{0,90})?\. Second Failure: The target is "
    rf"(?P<second>{CONDITION})(?:,? instead of the restrained condition,?)?"
)

_TERMS = (
    (r"Attack Roll: ([+-] ?\d{1,2})(?: to hit)?", r"Attack: \1 to hit"),
    (r"(?<=damage)—(or [^—]{1,120})—plus", r", \1 plus"),
    (rf"also ha(?:s|ve) the (?={CONDITION})", "has the "),
    (rf"ha(?:s|ve) the ((?:{CONDITION},? (?:and |or )?){{1,4}}?)conditions?\b ?", r"is \1"),
    (r"\bis is\b", "is"),
    (r" (?=[.,](?: |$))", ""),
    (r"\bis suffocating\b", "can't breathe"),
    (
        r"\bit starts burning",
        "it ignites and takes 1d4 fire damage at the start of each of its turns",
    ),
    (r",? (?:it is|and the target is) subjected to the following effect\.", ", it saves."),
    (r", it must make the following saving throw\.", ", it saves."),
    (r"(?<=\. )Hit or Miss: The \w{1,20} magically returns [^.]{1,120}\.", ""),
)
# Moves that 2014 has too, in other words.
_MOVES = (
    (r" and doesn't already have an infernal wound", ""),
    (
        r"receives an infernal wound(?: if it doesn't have one)?\. While wounded, the target loses "
        rf"({AMOUNT}) hit points ([^.]{{1,60}})\. The wound closes after (\d{{1,2}} "
        r"\w{1,8}), after "
        r"a spell restores [^.]{1,160} (DC \d\d? Wisdom \(Medicine\) check)",
        r"lose \1 hit points \2 due to a wound for \3. Any creature can take an action to stanch "
        r"the wound with a successful \4",
    ),
    (
        r"(Nonmagical armor worn by the target) takes a -1 penalty",
        r"\1 is partly dissolved and takes a permanent and cumulative -1 penalty",
    ),
    (
        r"The object takes a -1 penalty to the AC it offers \(armor\) or to its attack rolls "
        r"\(weapon\)\. Armor is destroyed if the penalty reduces its AC to 10[^.]{0,80}",
        "If the target is wearing nonmagical metal armor, its armor is partly corroded and takes a "
        "permanent and cumulative -1 penalty to the AC it offers. Note: If it was aimed at a "
        "weapon, give that -1 to hit instead; it is destroyed at -5",
    ),
    (
        rf"If the target is a ({SIZE} or smaller) creature and ({NAME}) had advantage on "
        r"the attack "
        r"roll, it covers the target, which is blinded and can't breathe while [^.]{1,60}",
        r"If the target is \1 and \2 has advantage on the attack roll, it covers the target's "
        r"head, and the target is blinded and unable to breathe while it is attached",
    ),
    (
        r"can attack only the target but has advantage on its attack rolls\. Its Speed becomes 0",
        "can attack no other creature except the target but has advantage on its attack rolls. "
        "Its speed also becomes 0",
    ),
    (
        r"(?:A creature|The target or a creature within 5 feet of it) can take an action to try to "
        rf"detach ({NAME})(?: from itself)?, doing so (?:with a successful|by succeeding on a) "
        r"(DC \d\d?) Strength \(Athletics\) check",
        r"A creature can detach \1 by making a successful \2 Strength check",
    ),
    (
        rf"The target or a creature within 5 feet of it can detach ({NAME}) as an action",
        r"A creature, including the target, can use its action to detach \1",
    ),
    (
        rf"As an action, (a creature within 5 feet of {NAME}) can pull a creature out of it by "
        r"succeeding on a (DC \d\d?) Strength \(Athletics\) check",
        r"\1 can pull a creature out of it by taking an action to make a \2 Strength check",
    ),
    (
        r"^Magical Darkness fills a (\d{1,3})-foot Emanation [^.]{1,60}\. This effect lasts while "
        rf"({NAME}) maintains Concentration on it",
        r"A \1-foot radius of darkness extends from it, and moves with it. The darkness lasts as "
        r"long as \2 maintains concentration",
    ),
    (
        r"^[^.]{1,40} conjures a whirlwind (at a point [^.]{1,40})\. The whirlwind fills a "
        r"(\d{1,3}-foot-radius)[^.]{1,80}\. The whirlwind lasts until [^.]{1,40} Concentration on "
        r"it ends\. ([^.]{1,120})\. Whenever the whirlwind enters [^.]{1,140}\. "
        rf"({ABILITY}) Saving Throw: DC (\d\d?)[^.]{{0,120}}\. Failure: While in the "
        r"whirlwind, the "
        r"target is restrained and moves with the whirlwind",
        r"A \2 whirlwind forms \1. The whirlwind lasts as long as it maintains concentration. "
        r"Any creature that enters the whirlwind must succeed on a DC \5 \4 saving throw or be "
        r"restrained. Note: \3, with those whom it holds",
    ),
    (
        r"While Poisoned, the target's hit point maximum doesn't return to normal when finishing a "
        r"Long Rest, and it repeats the save every 24 hours that elapse[^.]{1,60}\. Subsequent "
        rf"Failures: The Poisoned target's hit point maximum decreases by ({AMOUNT})",
        r"Every 24 hours that elapse, the target must repeat the saving throw, reducing its hit "
        r"point maximum by \1 on a failure",
    ),
    (
        r"(?<=\. )(Whenever the \w{1,12} target finishes a Long Rest), it saves\. "
        r"(\w{1,12}) Saving "
        r"Throw: (DC \d\d?)\. Failure: ([^.]{1,200})\. Success: ",
        r"Note: \1, it makes a \3 \2 save. Note: If that fails: \4. Note: If it succeeds: ",
    ),
    (
        r"If (?:this damage reduces the target to 0 hit points|the target is reduced to 0 hit "
        r"points by this attack), the target becomes Stable(?:, and it| but) is poisoned for 1 "
        r"hour\. While (?:it is )?poisoned, the target is paralyzed",
        "A creature reduced to 0 hit points by this is stable but poisoned for 1 hour, even after "
        "regaining hit points, and paralyzed while poisoned in this way",
    ),
    (
        rf"possessed by ({NAME}); \1 disappears, (and the target is incapacitated and loses "
        r"control "
        r"of its body)\. .{1,200}? target Undead\. ([^.]{1,200})\. (The possession lasts .{1,500})",
        r"possessed by \1; \1 then disappears, \2. The possession lasts until the body drops to 0 "
        r"hit points. Note: \3",
    ),
    (r"ignores the Luring Song of", "ignores the songs of"),
    (
        rf"If the target is more than 5 feet from ({NAME}), the target moves (on its turn "
        r"[^.]{1,60}"
        r"direct route)[^.]{0,60}\. (It doesn't avoid Opportunity Attacks); however, (before "
        r"[^.]{1,70}?) (and whenever it takes damage)",
        r"If the charmed target is more than 5 feet away from \1, the target must move \2. \3, but "
        r"\4, \5",
    ),
    (
        r"While Charmed, the target acts as an ally to [^.]{1,40} and is under its control "
        r"(while [^.]{1,40})",
        r"The charmed target is under its control. Note: It obeys only \1",
    ),
    (
        r"The target repeats the save whenever it takes damage as well as (after [^.]{1,90}?), "
        r"ending[^.]{1,50}",
        r"Whenever the target takes damage, it can repeat the saving throw. Note: It saves \1",
    ),
    (
        r"the target's Strength score decreases by",
        "the target's strength score is reduced by",
    ),
    (r"dies if this reduces that score to 0", "dies if this reduces its strength to 0"),
    (
        r"^The \w{1,20} casts the Etherealness spell, [^.]{1,120}\. The \w{1,20} is visible",
        "It enters the ethereal plane from the material plane, or vice versa. It is visible",
    ),
    (
        r"teleport(s?) (?:to the Ethereal Plane from the Material Plane|from the Material Plane to "
        r"the Ethereal Plane),? or vice versa",
        r"magically enter\1 the ethereal plane from the material plane, or vice versa",
    ),
    (
        r"^([^.]{1,40}?) and its light is invisible until [^.]{1,60}, which ends early [^.]{1,60} "
        r"attack roll",
        r"\1 turns invisible until it attacks",
    ),
    (r"targets a Humanoid corpse (within \d{1,3} feet of it)self", r"targets a humanoid \1"),
    (
        r"Failure: The \w{1,20} swallows the target, which is no longer Grappled",
        "Failure: swallowed",
    ),
    (
        r"(?<=swallowed)((?: by the \w{1,20})?),? and (?:no longer Grappled|the Grappled "
        r"condition ends)",
        r"\1",
    ),
    (r"is pulled into [^.]{1,40} space and ", ""),
    (r"is incapacitated and is transported to a harmless demiplane", "is banished"),
    (r" Success: The \w{1,20} disappears\.", ""),
    (
        r"(?:If|When) the \w{1,20} sees its reflection [^.]{1,80}\. (.{1,600})",
        r"\1 Note: Its own reflection makes it save too.",
    ),
    (r" If there is no unoccupied space, the target fails the save instead\.", ""),
)
_SAVES = (
    (r"(?<=, )it saves\. " + SAVE_LINE, r"it must make a DC \2 \1 saving throw. "),
    (
        rf"({ABILITY}) Saving Throw: DC (\d\d?)\. ",
        r"The target must make a DC \2 \1 saving throw. ",
    ),
    (_STAGES, r"Failure: The target is \g<first> and then \g<second>"),
    # The half goes first, since what follows a failure may be split by the target's size.
    (rf"(Failure: .{{1,1200}}){_HALF}", r"On a successful save, it takes half damage. \1"),
    (
        rf"(Failure: .{{1,200}}?\. )If the target is (?:an? )?({SIZE} or smaller)(?: creature)?, ",
        r"\1If it is \2, it is also ",
    ),
    (
        r"Failure by 5 or More: While Poisoned, the target is unconscious",
        "Failure by 5 or More: The target is unconscious while poisoned",
    ),
    (
        r"(Failure by 5 or More: [^.]{1,60})\. While Poisoned, the target is unconscious",
        r"\1 and unconscious while poisoned",
    ),
    (r"(?<=\. )Failure by 5 or More:", "If the saving throw fails by 5 or more,"),
    (r"(?<=\. )Failure or Success: ", ""),
    (r"(?<=\. )(?:First )?Failure:", "On a failed save,"),
    (r"(?<=\. )Success:", "On a successful save,"),
    (
        r"(?<=hit points or fewer, )([^.]{1,200})\. (?:Otherwise, the target|It otherwise) "
        rf"takes (?={HURT})",
        r"\1. Any other target takes ",
    ),
    (
        r"At the end of each of its turns, the target repeats the save",
        "The target repeats the save at the end of each of its turns",
    ),
    (r"repeats the sav(?:e|ing throw)\b", "can repeat the saving throw"),
    (r"After (1 minute), it succeeds automatically", r"These effects last for \1"),
)


def as_in_2014(text: str) -> str:
    """All but a save's line that says whom it reaches, which `save_lines` reads."""
    if _is_revised(text):
        for pattern, replacement in _rewordings():
            text = pattern.sub(replacement, text)
    return in_srd_words(text.strip())


def _is_revised(text: str) -> bool:
    """By its labels and the capitals of its terms, so that no other text waits on all this."""
    marks = (
        r"Roll:|Throw:|Hit Point|Emanation|Plane|Humanoid|[Tt]he [A-Z]\w+ (?:and \w+ )?condition"
    )
    return re.search(f"{marks}|repeats the sav", text) is not None


@cache
def _rewordings() -> list[tuple[re.Pattern[str], str]]:
    return [(re.compile(old, re.IGNORECASE), new) for old, new in (*_TERMS, *_MOVES, *_SAVES)]
