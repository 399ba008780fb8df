"""Tells words that only paint a picture from words that may be a rule."""

import re

from rules.content.prose.words import DAMAGE_TYPE

#: Words of the game, which stop a round if they are not read.
_RULE = (
    r"\S*\d\S*|can't|must|unless|instead|except|damag\w*|hp|saves?|dc|attack\w*|checks?|rolls?"
    r"|bonus|penalty|(?:dis)?advantage|speed|ac|actions?|reactions?|initiative|resist(?:ance|ant)"
    r"|immun\w*|vulnerab\w*|blinded|charmed|deafened|frightened|grappled|incapacitated|invisib\w*"
    r"|paralyzed|petrified|poisoned|prone|restrained|stunned|unconscious|exhaustion|teleport\w*"
    r"|summon(?:s|ed)?(?= an? )|transform\w*|polymorph\w*|dies?|killed|slain|a?sleeps?|obscured"
    r"|cover|terrain"
    r"|banish\w*|pushed|pulled|obeys?|flees?|disarm\w*|suffocat\w*|stable|stabiliz\w*|cursed"
    r"|dispel(?:s|led)?|concentration|movement|wall|swaps?|darkness|revive\w*|hidden"
)
#: Words that a picture seldom needs. The GM is told of them, but no one waits.
_DOUBT = (
    r"can|may|if|while|when(?:ever)?|until|only|each|every|per|against|gains?|regains?|loses?"
    r"|becomes?|turns?|rounds?|minutes?|hours?|days?|doubled?|half|halved|twice|two|three|four|five"
    r"|six|extra|additional|ignores?|fly|flying|swim\w*|climb\w*|moves?|drops?|vanish\w*"
    r"|disappears?"
    r"|disease\w*|knows?|learns?|cantrips?|slots?|proficien\w*|levels?|rest|\w*vision|\w+sight"
    r"|following|ends?|lasts?|isn't|aren't|doesn't|don't|not|no|never|controls?|size|increases?"
    r"|reduce[sd]?|armor|objects?|choose|cures?|removes?|speak(?=,)|languages?|counts?|has|have"
)
_BEINGS = r"targets?|creatures?|all(?:y|ies)|enem(?:y|ies)|foes?"
PLAIN_WORD = rf"(?!(?:{_RULE}|{_DOUBT}|{_BEINGS})(?![\w'-]))[a-z][a-z'-]{{0,24}}(?![\w'-])"

_A_RULE = re.compile(rf"(?<![\w'-])(?:{_RULE})(?![\w'-])")
_A_DOUBT = re.compile(rf"(?<![\w'-])(?:{_DOUBT})(?![\w'-])")
_SOMEONE = re.compile(rf"\b(?:{_BEINGS}|it|its|they|their|you|your)\b")
_LIGHT_AND_SOUND = re.compile(
    r"(?:sheds?|shedding|emits?|emitting|casts?) (?:bright|dim) light (?:in|for|out to) an? "
    r"\d{1,3} feet(?: radius)?"
    r"(?: and dim light for an extra \d{1,3} feet)?|(?:audible|heard) (?:out to|within|up to|from) "
    r"(?:a range of )?\d{1,4} feet(?: away)?"
)
_THINGS = re.compile(
    r"(?:in addition, )?(?:(?:an?|any|all) )?(?:(?:unsecured|nonmagical|flammable|unattended"
    r"|loose),? ){1,3}objects?\b"
    r"|(?:it|the \w{1,12}) (?:also )?(?:spreads around corners|ignites (?:any )?flammable "
    r"objects)"
)
_A_FIGHT = re.compile(
    rf"\b(?:damage|hp|saves?|attacks?|(?:dis)?advantage|speed|ac|initiative|resistance|immune"
    rf"|{DAMAGE_TYPE} damage|blinded|charmed|deafened|frightened|grappled|incapacitated|invisib\w*"
    r"|paralyzed|petrified|poisoned|prone|restrained|stunned|unconscious|exhaustion|teleport\w*"
    r"|summon\w*|transform\w*|obscur\w*|cover|terrain|fly|wall|barrier|dies|dead|stable|dispel\w*"
    r"|curse\w*|hostile|enem\w+|weapons?|statistics|stat block|d\d+|\d+d\d+|hidden|stealth|darkness"
    r"|movement|jump\w*|climb\w*|fall\w*|plane|bonus to|penalty|a?sleep|push\w*|pull\w*"
    r"|vanish\w*)\b"
)


def is_a_rule(words: str) -> bool:
    """Whether a round should wait for the GM to see to it."""
    if _THINGS.match(words) and not re.search(_BEINGS, words):
        return False
    return bool(_A_RULE.search(_LIGHT_AND_SOUND.sub("", words)))


def is_a_picture(words: str, *, of_no_one: bool = False) -> bool:
    """Once something has landed, whatever is said of a creature may be more that lands."""
    if _A_RULE.search(words) or _A_DOUBT.search(words):
        return False
    return not (of_no_one and _SOMEONE.search(words))


def bears_on_a_fight(words: str) -> bool:
    return bool(_A_FIGHT.search(words))
