"""What an "if" means: a fallback, a Ready, a proviso that holds anyway, or a matter for the GM."""

import re
from enum import Enum, auto

from rules.model import Cue
from rules.rounds import naming
from rules.rounds.orders.moves import read_trigger
from rules.rounds.orders.plain_words.clauses import Clause
from rules.rounds.orders.plain_words.lexicon import Lexicon
from rules.rounds.orders.plain_words.referring import Reference
from rules.rounds.orders.plain_words.tokens import Role


class If(Enum):
    FAILS = auto()  # the first choice is gone or out of reach
    HOLDS = auto()  # as the round checks by itself: "if I hit", "if I can"
    CRITS = auto()
    HAPPENS = auto()  # anything else


_FAILS = re.compile(
    r"\b(?:dead|die[sd]?|drop(?:s|ped)|down(?:ed)?|gone|falls?|kill(?:s|ed)?|finish\w*|far|slain"
    r"|out of (?:range|reach|sight)|(?:can'?t|cannot|not|don'?t|doesn'?t|isn'?t|no) ?(?:$|\w* ?"
    r"(?:reach|get|see|range|make|hit|work|possible|shot|line|there|close))|blocked|unreachable"
    r"|must|need(?:s|ed)?|have to|necessary|required|takes one|fails?)\b"
)
_HOLDS = re.compile(
    r"^(?:(?:i|it|that|one|either|any|they|he|she|the \w+|my \w+|either \w+) )?(?:still )?"
    r"(?:hits?|miss(?:es)?|lands?|connects?|can|able|possible)"
    r"(?: (?:it|him|her|them|one|an? \w+))?$"
    r"|\b(?:i|he|she) (?:still )?(?:can|have|has|am able)\b|\bstill\b|\b(?:allowed|ok|okay|fine)\b"
    r"|(?:'s|\bis|\bare|'m|\bam|^) ?(?:in|within) (?:range|reach|sight)|\bclose enough|\bon a hit"
)
_SIMPLER = (
    (r"\b(?:comes?|gets?|moves?|steps?) (?:too |any )?(?:close|closer|near|next|adjacent|up)"
     r"(?: enough)?(?: to)?(?: me| us)?$", "comes within reach"),
    (r"\b(?:comes? (?:over(?: here)?|here|at me|for me|to me)|(?:reaches|gets to|charges) me)$",
     "comes within reach"),
    (r"^(\w+) (?:that|who|which) ", r"\1 "),
    (r"^(.+) to (move|attack|cast|appear|approach)$", r"\1 \2s"),
    (r"^(.+) to (come|get|move|step) ", r"\1 \2s "),
    (r"\b(?:tries|starts|begins) to (move|attack|cast)\b", r"\1s"),
)  # fmt: skip


def kind_of(words: str, has_first_choice: bool) -> If:
    words = words.lower().replace("’", "'")
    if re.search(r"\bcrit|\bnat(?:ural)? ?20", words):
        return If.CRITS
    if has_first_choice and _FAILS.search(words):
        return If.FAILS
    return If.HOLDS if _HOLDS.search(words) else If.HAPPENS


def trigger_of(lexicon: Lexicon, clause: Clause, text: str) -> str:
    """Its words as the bot can watch for them or, if it cannot, as they were written."""
    words = [
        _name(lexicon, token.reference) if token.reference else text[token.start : token.end]
        for token in clause.tokens
    ]
    if clause.tokens[0].role is Role.PREP:  # "ready an attack for…"
        words = words[1:]
    foe = clause.tokens[-1].reference
    if len(words) == 1 and foe and all(c.side != lexicon.creature.side for c in foe.pool):
        words.append("comes within reach")  # "ready my axe for the ogre"
    said = " ".join(words)
    for pattern, simpler in _SIMPLER:
        said = re.sub(pattern, simpler, said, flags=re.IGNORECASE)
    watched = read_trigger(lexicon.scene, lexicon.actor, lexicon.creature, said, ())
    as_written = text[clause.tokens[0].start : clause.tokens[-1].end]
    return said if watched and watched.cue is not Cue.OTHER else as_written


def _name(lexicon: Lexicon, reference: Reference) -> str:
    me = lexicon.creature
    those = reference.fitting(me, None if reference.named else True)
    if [c.id for c in those] == [me.id]:
        return "me"
    if len(those) == 1 and (reference.named or reference.tests):
        return those[0].name
    if those and all(c.side == me.side for c in those):
        return "a friend"
    kinds = {naming.stem(c.name) for c in those}
    return naming.plural(kinds.pop()) if len(kinds) == 1 and reference.named else "anyone"
