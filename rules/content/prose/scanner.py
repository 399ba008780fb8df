"""Reads sentences phrase by phrase, and keeps for the GM whatever no phrase fits."""

import re

from rules.content.prose import (
    charm_phrases,
    circumstance_phrases,
    cloud_phrases,
    damage_phrases,
    effect_phrases,
    exception_phrases,
    hindrance_phrases,
    hold_phrases,
    lingering_phrases,
    release_phrases,
    remarks,
    save_phrases,
    swallow_phrases,
)
from rules.content.prose.asides import ASIDE, LINK
from rules.content.prose.reading import Reading
from rules.content.prose.words import find

_PHRASES = [
    *remarks.phrase.phrases,
    *cloud_phrases.phrase.phrases,
    *charm_phrases.phrase.phrases,
    *hold_phrases.phrase.phrases,
    *swallow_phrases.phrase.phrases,
    *release_phrases.phrase.phrases,
    *exception_phrases.phrase.phrases,
    *save_phrases.phrase.phrases,
    *damage_phrases.phrase.phrases,
    *circumstance_phrases.phrase.phrases,
    *effect_phrases.phrase.phrases,
    *lingering_phrases.phrase.phrases,
    *hindrance_phrases.phrase.phrases,
    *remarks.last_resort.phrases,
]
_ANOTHER_USE = r"^alternatively,? (?:it|the [\w -]{1,30}?) can (?!be )"
_BETWEEN_WORDS = " ,;"  # no phrase starts with one, so none is tried there
_MOST_SENTENCES = 20
_NEW_CLAUSE = r"^[,;]|^ (?:and|plus|or|until)\b"
# Words that, if they cannot be read, put in doubt the phrase before them.
_QUALIFIER = (
    r"^[, ]*(?:if|unless|when|whenever|provided|except|at the|each|every|per|to|instead|for each)\b"
)
# What an unread sentence may leave the later ones depending on.
_OPENS_A_BRANCH = r"\bDC \d+ \w+ sav|following|:|\broll"


def scan(reading: Reading, sentences: list[str]) -> Reading:
    later = False  # the text has gone on to the hours and days after the fight
    for position, sentence in enumerate(sentences):
        reading.tie, reading.severe = "", False
        if sentence.startswith("Note: "):  # a rewording has set it aside
            reading.aside(sentence.removeprefix("Note: "))
            continue
        if later and remarks.goes_on_from_the_aftermath(sentence):
            reading.aside(sentence)
            continue
        before = reading
        reading, rest = _scan_sentence(reading, sentence)
        if rest and _is_another_use(before, sentence):
            reading = before.copy()
            reading.aside(". ".join(sentences[position:]))
            break
        later = bool(rest) and remarks.is_aftermath(sentence) and not before.awaits_failure
        waits = rest and (later or remarks.can_wait(sentence))
        if waits and not before.awaits_failure and not before.unread:
            reading = before.copy()
            reading.aside(sentence)
        elif rest:
            reading.unread.append(rest if rest == sentence else f"…{rest}")
            if find(_OPENS_A_BRANCH, rest) or reading.awaits_failure or position >= _MOST_SENTENCES:
                reading.unread += sentences[position + 1 :]
                break
    return reading


def _is_another_use(reading: Reading, sentence: str) -> bool:
    """What was read is whole, and the rest is what its user could choose to do instead."""
    whole = reading.filled and not reading.unread and not reading.awaits_failure
    return bool(whole and find(_ANOTHER_USE, sentence))


def _scan_sentence(reading: Reading, sentence: str) -> tuple[Reading, str]:
    """The reading with the sentence added, and the end of the sentence if that was not read."""
    position = understood = 0
    before_last, start_of_last = reading, 0
    while position < len(sentence):
        if sentence[position] in _BETWEEN_WORDS:
            position += 1
        elif aside := ASIDE.match(sentence, position):
            position = understood = aside.end()
        elif step := _next_phrase(reading, sentence, position):
            before_last, start_of_last = reading, understood
            reading, position = step
            understood = position
        elif link := LINK.match(sentence, position):
            position = link.end()
        else:
            if not _stands_alone(before_last, reading, sentence[understood:]):
                reading, understood = before_last, start_of_last
            return reading, sentence[understood:].lstrip(",; ")
    return reading, ""


def _next_phrase(reading: Reading, sentence: str, position: int) -> tuple[Reading, int] | None:
    for pattern, meaning in _PHRASES:
        said: re.Match[str] | None = pattern.match(sentence, position)
        if said and meaning(attempt := reading.copy(), said) is not False:
            return attempt, said.end()
    return None


def _stands_alone(before: Reading, after: Reading, rest: str) -> bool:
    """Whether the last phrase holds whatever the unread rest of its sentence may say."""
    if after.awaits_failure and not before.awaits_failure:
        return True
    # Words such as "if the target is Large" are worth nothing by themselves.
    did_something = any(
        getattr(after, part) != getattr(before, part)
        for part in ("action", "filled", "variants", "riders")
    )
    return did_something and bool(find(_NEW_CLAUSE, rest)) and not find(_QUALIFIER, rest)
