"""Puts back the articles, apostrophes and commas that an abridged or scraped file has lost."""

from rules.content.prose.rewording import Rewording, reworded
from rules.content.prose.words import ABILITY, AMOUNT, CONDITION, DAMAGE_TYPE, SIZE
from rules.model import Ability

_GRAMMAR = (
    r"(?:the|an?|its?|he|she|they|his|her|their|this|that|these|those|each|any|all|one|two|both|no"
    r"|another|other|and|or|but|if|when|while|until|then|also|which|who|is|are|be|has|have|can|must"
    r"|instead|otherwise|only|not|someone|to|of|on|in|at|by|from|with|for|as|targets|creatures"
    r"|more|less|fewer|smaller|larger|higher|lower|unless|whichever|now|still|there|success"
    rf"|{CONDITION}|\w+ed|\w+ing|\w+ly)"
)
_NOUN = rf"(?!{_GRAMMAR}\b)[a-z][\w-]{{2,20}}"
_VERB = (
    r"(?:can't|can|doesn't|isn't|is|has|must|takes|regains|gains|loses|dies|moves|hits|ends|lasts"
    r"|scores|finishes|uses|attaches|receives|fails|also|makes)\b"
)
_CLAUSE_STARTS = (
    r"(?:^|(?<=\. )|(?<=, )|(?<=\band )|(?<=\bif )|(?<=\buntil )|(?<=\bwhile )|(?<=\bwhen )"
    r"|(?<=\bends )|(?<=\bturns )|(?<=\bis restrained )|(?<=\bwhile attached )|(?<=\bhits ))"
)
_THEN = r"(?:it|the (?:target|creature)) (?:is|must|makes|takes|also|can|has|falls|ignites|gains)\b"

_LOST: tuple[Rewording, ...] = (
    ("<br", r" ?<br ?/?> ?", " "),
    ("[br", r" ?\[br/\] ?", " "),
    (".", r"(?<=[a-z]{3}\.)(?=(?-i:[A-Z][a-z]))", " "),
    (" vs", r"\bvs\b\.?", "against"),
    ("tgt", r"\btgt\b", "target"),
    (" max", r"\b(?:hp|hit points?) max\b|\bmaximum (?:hp|hit points)\b", "hit point maximum"),
    ("temp", r"\btemp (?=hp|hit)", "temporary "),
    ("+ damage", r"(\d)\+ damage", r"\1 damage or more"),
    ("+", r"(?<=by 5)\+", " or more"),
    (" + ", rf"(?<=[a-z]) \+ (?={AMOUNT} {DAMAGE_TYPE})", " plus "),
    (
        ") ",
        rf"(?<=\d\) )({DAMAGE_TYPE})\b(?! damage|,? (?:or |and )?{DAMAGE_TYPE})",
        r"\1 damage",
    ),
    (" 1 ", r"(?<=only )1\b|(?<=hits )1\b|(?<=in )1(?= creature)", "one"),
    ("fail:", r"(?<=\. )Fail:", "On a failure,"),
    ("success:", r"(?<=\. )Success: half", "On a success, it takes half"),
    ("if made", r"(?<=half damage )if made", "on a success"),
    *(
        (short.name.lower(), rf"\b(?-i:{short.name}|{short.name.title()})\b", short.value)
        for short in Ability
    ),
    (": dc", rf": (DC \d\d? {ABILITY}) or\b", r": \1 save or"),
    ("s ", r"\b(the (?:\w+ )?\w{2,20}[^\Ws'])s (?=next turn|turns\b|space|choice|head)", r"\1's "),
    ("s ", r"\b(the target|a creature|the creature)s (?=sav|hit point|speed)", r"\1's "),
    ("if its ", rf"\bif its (?=an? |{SIZE})", "if it is "),
    ("it's", r"\bit's\b(?= (?:an?|also|\w+ed)\b)", "it is"),
    ("", rf"{_CLAUSE_STARTS}(?={_NOUN}(?: {_NOUN})?(?:'s)? {_VERB})", "the "),
    ("", rf"{_CLAUSE_STARTS}(?<!while )(?=\w+ed (?:target|creature|condition) {_VERB})", "the "),
    ("", r"(?:^|(?<=\. ))(?=(?:can|can't|has|uses) )", "It "),
    (
        "",
        r"\b(outside|from|toward|of|to|hit|on|against|by|including) (?=(?:target|creature)\b)",
        r"\1 the ",
    ),
    ("", rf"\b(outside|away from|toward|swallowed by) (?={_NOUN})(?!\w+self|within)", r"\1 the "),
    ("'s turn", rf"(?<=\bof )(?={_NOUN}'s (?:next )?turn)", "the "),
    ("", r"^(?=(?:magically )?(?!its|as|this)[a-z]{3,15}s (?:an?|the|its|each|one|up|\d))", "It "),
    ("grappled", r"(?<=and )target (?=grappled)", "the target is "),
    ("nt ", r"\b(is|does|are|has|ca)nt\b", r"\1n't"),
    (" hit", r"(?<=hits )2\b|(?<=with )2\b|(?<=if )2\+", "two"),
    (
        " hit",
        r"(\bhits [\w ]{1,40} with (?:both|two)[\w ]{0,30}?) (target|creature)\b",
        r"\1, the \2",
    ),
    ("use of", r"(?<=with )(?=use of)", "a "),
    ("successful", r"(?<=with )(?=successful)", "a "),
    ("uses action", r"(?<=uses )(?=action)|(?<=can use )(?=action)", "an "),
    (
        "if ",
        r"\b(if (?:the target|the creature|it) is [\w -]{1,50}?)(?<! and)(?<! if)(?<! "
        rf"when)(?<! or) (?={_THEN})",
        r"\1, ",
    ),
    (
        "if ",
        rf"\b(if the target is (?:an? )?(?:{SIZE} or smaller(?: creature)?|creature))"
        r"(?: (?=must)|: (?!DC))",
        r"\1, it ",
    ),
    (
        "while ",
        r"\b(while \w+ed(?: in this way)?|until th\w+ grapple ends) (?=the |it |target |creature)",
        r"\1, ",
    ),
    (", ", r"(?<=, )(?=(?:target|creature)(?: |'s ))", "the "),
    ("before the", r"(?<=before the attack) (?=the )", ", "),
    (
        " hit",
        r"(?<=\. )(If [\w ]{1,90}? hits? [\w ]{1,70}?)(?<!hit)(?<!hits) (?=the (?:target"
        r"|creature) (?:is|must|takes))",
        r"\1, ",
    ),
)


def unabridged(text: str) -> str:
    return reworded(text, _LOST)
