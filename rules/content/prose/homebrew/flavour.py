"""Tells words that only paint a picture from words that may be a rule."""

import re

from rules.content.prose.words import CONDITION

#: Words of the game, which stop a round if they are not read.
_RULE = (
    rf"[a-z'-]{{0,40}}\d[\w'-]*|{CONDITION}|can't|must|unless|instead|except|damage|hp|saves?|dc"
    r"|attacks?|checks?"
    r"|(?<!and )(?:re)?rolls?(?! (?:out|forth|over|across|through))|bonus|penalty|(?:dis)?advantage"
    r"|speed|ac"
    r"|actions?|reactions?|initiative|resist(?:ance|ant)|immun\w*|vulnerab\w*|invisibility"
    r"|exhaustion|teleport\w*|transform(?:s|ed)?|polymorph\w*|dies?|killed|slain|a?sleeps?"
    r"|obscured|(?:half|quarters|total) cover|terrain|banish\w*|pushed|pulled|obeys?|flees?"
    r"|disarm\w*|suffocat\w*|stable|stabiliz\w*|cursed|dispel(?:s|led)?|concentration|movement"
    r"|wall|swaps?|revive\w*|hidden|unoccupied|statistics|no effect|blindness|deafness"
)
#: Words that a picture seldom needs. The GM is told of them, but no one waits.
_DOUBT = (
    r"can|may|if|while|when(?:ever)?|until|per|gains?|regains?|loses?|rounds?|minutes?|hours?"
    r"|days?|doubled?|half|halved|twice|two|three|four|five|six|extra|additional|ignores?"
    r"|fly|swim|climb|vanish(?:es)?|disappears?|knows?|learns?|cantrips?|slots?"
    r"|proficien\w*|levels?|\w*vision|\w+sight|following|isn't|aren't|doesn't|don't|no longer"
    r"|size|increases?|reduce[sd]?|cures?|removes?|languages?|counts?|whoever|anyone|nearby"
    r"|turns? (?:in)?to|rare|uncommon|legendary"
)
#: These too, except where a spell or an action is only being introduced.
_LATER = (
    r"only|diseases?|each|every|against|becomes?|turns?|moves?|drops?|rest|ends?|lasts?|not|no"
    r"|never|controls?"
    r"|armor|objects?|choose|has|have|darkness|summons?|flying|speak"
)
_BEINGS = r"targets?|creatures?|all(?:y|ies)|enem(?:y|ies)|foes?"
PLAIN_WORD = rf"(?!(?:{_RULE}|{_DOUBT}|{_LATER}|{_BEINGS})(?![\w'-]))[a-z][a-z'-]{{0,24}}(?![\w'-])"
#: Words that restrict, condition, delay or repeat. What they are said of is never played alone.
HINGE = re.compile(
    r"\b(?:if|unless|when(?:ever)?|while|until|only|except|instead|otherwise|provided|as long"
    r"|after|before|once|later|during|against|per|(?:each|every|next|first) (?:time|turn|round)"
    r"|for (?:each|every)|(?:start|end|beginning) of|(?:re)?actions?|trigger\w*|whichever"
    r"|hits"
    r"|that (?:enters?|moves?|starts?|ends?|touch\w*|tr(?:y|ies)|attempts?|comes?|hits?))\b"
)
#: What shines or sounds, and when, is not read, so they are the GM's to see to.
LIGHT_OR_SOUND = (
    r"(?:sheds?|shedding|emits?|emitting|casts?|radiates?) (?:bright|dim) light (?:in|for|out to) "
    r"(?:an? )?"
    r"\d{1,3} feet(?: radius)?(?:,? and dim light (?:for|in) (?:an extra|another) \d{1,3} feet)?"
    r"|(?:that is |that can be )?(?:audible|heard) (?:out to|within|up to|from|to) "
    r"(?:a (?:range|distance) of )?\d{1,4} feet(?: away| of you)?"
)


def _any_of(words: str) -> re.Pattern[str]:
    return re.compile(rf"(?<![\w'-])(?:{words})(?![\w'-])")


_A_RULE, _A_DOUBT, _A_LATER_DOUBT = _any_of(_RULE), _any_of(_DOUBT), _any_of(_LATER)
#: The size of a missile, and an attack that is only being announced.
_SMALL = re.compile(
    r"\b(?:\d\d?-inch|[12] feet)[ -](?:diameter|long|wide)\b|(?<=[a-z]) attack$"
    r"|\bcan (?:see|hear)\b"
)
_A_BEING = _any_of(_BEINGS)
_HOW_AREAS_WORK = re.compile(r"(?:it|the [a-z]{3,12}) spreads around corners")
_THINGS = re.compile(
    r"(?:in addition, )?(?:(?:an?|any|all) )?"
    r"(?:(?:unsecured|nonmagical|flammable|unattended|loose),? ){1,3}objects?\b"
    r"|(?:it|the \w{1,12}) (?:also )?ignites? (?:any )?flammable objects"
)
_NUMBERS_OF_A_FIGHT = _any_of(
    r"damage|hp|ac|attacks?|(?:dis)?advantage|statistics|stat block|saves?|bonus action"
)
_A_FIGHT = _any_of(
    rf"{CONDITION}|damag\w+|hp|saves?|attacks?|(?:dis)?advantage|speed|ac|initiative|resistance"
    r"|immune|exhaustion|teleport\w*|summon\w*|transform\w*|obscur\w*|(?:half|quarters|total) cover"
    r"|terrain|fly|wall"
    r"|dc|barrier|truesight|dies|stable|dispel\w*|curse\w*|hostile|enem\w+|weapons?|statistics"
    r"|stat block"
    r"|\d*d\d+|hidden|stealth|darkness|movement|jump\w*|climb\w*|fall\w*|plane|bonus to|penalty"
    r"|a?sleep|push\w*|pull\w*|unoccupied|surprised|reactions?|next turn|impassable|barred"
)


def is_a_rule(words: str) -> bool:
    """Whether a round should wait for the GM to see to it."""
    if _THINGS.match(words) and not _A_BEING.search(words):
        return False
    return bool(_A_RULE.search(re.sub(LIGHT_OR_SOUND, "", words)))


def introduces(words: str) -> bool:
    """Whether they could be the picture with which a spell or an action begins."""
    words = _SMALL.sub("", words)
    return not (_A_RULE.search(words) or _A_DOUBT.search(words))


def is_scenery(words: str) -> bool:
    return introduces(words) and not _A_LATER_DOUBT.search(words)


def is_a_picture(words: str, *, late: bool) -> bool:
    """What comes `late`, after some of the rule, may be more of it in plain words."""
    if late:
        return bool(_HOW_AREAS_WORK.fullmatch(words))
    return is_scenery(words)


def bears_on_a_fight(words: str, *, slow: bool = False) -> bool:
    """What is too `slow` to cast in one matters only if it leaves numbers behind."""
    return bool((_NUMBERS_OF_A_FIGHT if slow else _A_FIGHT).search(words))
