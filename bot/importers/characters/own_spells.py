"""A file's spell as an own entry. Its words go first, since its fields hold only the dice."""

import re

from bot.importers.characters.drafting import Drafted, from_words
from bot.importers.characters.found import FoundEntry, Table
from bot.importers.characters.tables import joined, rolls_dice, values_of
from rules.content.prose.homebrew.flavour import bears_on_a_fight, is_a_rule
from rules.content.prose.homebrew.wording import sentences_of, spelt
from rules.content.prose.words import CONDITION

_OF_THE_AIM = ("range", "area", "tags", "targets")
_THE_ROLL = re.compile(r"\b(?:makes?|succeed on) an? [a-z ]{0,20}(?:save|spell attack)\b")
_SCALES = re.compile(r"\b(?:increases?|slot)\b.*\blevels?\b|\blevels?\b.*\bincreases?\b")
#: No field of a roll gives a light, so the GM is only told.
_GLOWS = re.compile(
    r"(?:until [a-z ]{1,30}, )?it (?:emits|sheds) dim light[\w ]{0,30} and can't benefit from .*"
)
_DICE = re.compile(r"\b\d+d\d+\b")
#: What no field of a roll can say.
_MORE_THAN_A_ROLL = re.compile(
    rf"\b(?:{CONDITION}|(?:dis)?advantage|speed|push\w*|pull\w*|can't|teleport\w*|instead|ac|half"
    r" the|(?:start|end)s? (?:of )?(?:each of )?(?:its|your) (?:next )?turns?|reactions?|moves?)\b"
)


def read_spell(found: FoundEntry) -> Drafted:
    if not (found.text and _matters(found)):
        return spell_from_fields(found)
    drafted = from_words(found, found.text)
    if drafted.left and (plainer := _without_preamble(found, drafted)):
        return plainer
    if found.rolls and not rolls_dice(drafted.tables):
        aim = {field: drafted.entry[field] for field in _OF_THE_AIM if field in drafted.entry}
        return spell_from_fields(found, aim)
    # The sentence that says so may be among those that were not read.
    if found.rolls.get("half") and drafted.left and drafted.entry.keys() >= {"save", "damage"}:
        drafted.entry["half"] = True
    return drafted


def spell_from_fields(found: FoundEntry, aim: Table | None = None) -> Drafted:
    entry = found.known | found.rolls | (aim or {})
    sentences = [each for each in sentences_of(found.text) if not _SCALES.search(each.words)]
    if not found.rolls:
        idle = {} if _matters(found) or not found.text else {"narrated": True}
        return Drafted(entry | idle, found.conditions, [each.written for each in sentences])
    played = set(_DICE.findall(str(found.rolls)))
    given = "effects" in found.rolls
    asked, told = [], []
    for each in sentences:
        dice = set(_DICE.findall(each.words))
        words = _GLOWS.sub("", each.words)
        more = _MORE_THAN_A_ROLL.search(re.sub(CONDITION, "", words) if given else words)
        if more or dice - played:
            asked.append(each.written)
        elif words != each.words or (is_a_rule(words) and not (dice or _THE_ROLL.search(words))):
            told.append(each.written)
    asides = {"ruling": joined(*asked), "note": joined(*told)}
    return Drafted(entry | {k: v for k, v in asides.items() if v}, found.conditions, asked + told)


def _asks(drafted: Drafted) -> bool:
    return any(values_of(drafted.tables, "ruling"))


def _matters(found: FoundEntry) -> bool:
    slow = not found.known.get("time", "action").endswith("action")
    return bool(found.rolls) or bears_on_a_fight(spelt(found.text), slow=slow)


def _without_preamble(found: FoundEntry, drafted: Drafted) -> Drafted | None:
    """An unread sentence can hide the rule that follows. One with no rule in it is only told."""
    aside = []
    for each in sentences_of(found.text):
        if _THE_ROLL.search(each.words):
            break
        if each.written in drafted.left and not is_a_rule(each.words.replace("can't see", "")):
            aside.append(each.written)
    else:
        return None
    text = found.text
    for sentence in aside:
        text = text.replace(sentence, "", 1)
    if text == found.text or _asks(again := from_words(found, text)):
        return None
    again.entry["note"] = joined(*aside, again.entry.get("note", ""))
    again.left += aside
    return again if rolls_dice(again.tables) else None
