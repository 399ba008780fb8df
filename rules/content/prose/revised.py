"""Rewords later books' stat blocks in the 2014 way, so that one reader serves them all."""

import re

from rules.content.prose.words import ABILITY, CONDITION
from rules.model import Ability

_REWORDINGS = (
    *(
        (rf"(?<=\d ){ability.name} sav(?:e|ing throw)", f"{ability} saving throw")
        for ability in Ability
    ),
    (r"\bhp maximum", "hit point maximum"),
    (r"\bhp\b(?! \d)", "hit points"),
    (r"(?:(?<=and )|(?<=, ))the [\w-]{1,20} (push|pull)e?s the target\b", r"the target is \1ed"),
    (r"Attack Roll: ([+-] ?\d{1,2})(?: to hit)?", r"Attack: \1 to hit"),
    (
        rf"({ABILITY}) Saving Throw: DC (\d\d?), ([^.]{{1,300}})\.",
        r"The effect reaches \3. The target must make a DC \2 \1 saving throw.",
    ),
    (
        rf"({ABILITY}) Saving Throw: DC (\d\d?)\.",
        r"The target must make a DC \2 \1 saving throw.",
    ),
    (r", it is subjected to the following effect\. The target", ", it"),
    (r"(?<=\. )Failure:", "On a failed save,"),
    (r"(?<=\. )Success: Half damage(?: only)?", "On a successful save, it takes half damage"),
    (rf"ha(?:s|ve) the ((?:{CONDITION},? (?:and )?){{1,4}}?)conditions?\b ?", r"is \1"),
    (r" (?=[.,](?: |$))", ""),
    (r"repeats the sav(?:e|ing throw)\b", "can repeat the saving throw"),
    (r"After (1 minute), it succeeds automatically", r"These effects last for \1"),
)


def as_in_2014(text: str) -> str:
    for pattern, replacement in _REWORDINGS:
        text = re.sub(pattern, replacement, text, flags=re.IGNORECASE)
    return text
