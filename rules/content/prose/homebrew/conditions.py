"""What sets a condition's text apart: it names itself, and is a list of separate facts."""

import re

from rules.content.prose.homebrew.draft import ALONE, Draft
from rules.content.prose.homebrew.wording import Sentence, spelt

_GOES_ON = re.compile(
    r"^(?:on|if|this|that|otherwise)\b|\b(?:then|must)\b(?! subtract)|\b(?:until|for \d)"
)
_LEADS_ON = re.compile(r"(?:while|if|when\w*|in|during)\b")


def of_its_bearer(title: str, sentence: Sentence) -> Sentence:
    """With "a dazed creature" as "the creature", and without "while dazed"."""
    name = re.escape(spelt(title))
    having = rf"(?:(?:is|are) {name}|ha(?:s|ve) (?:the {name}|this) condition)"
    words = re.sub(
        rf"^while (?:(?:you|it|(?:an?|the) creature) {having}|{name}), ", "", sentence.words
    )
    bearer = rf"{name} (?:creature|target)|creature (?:(?:that|who) {having}|with this condition)"
    return sentence._replace(words=re.sub(rf"\b(?:an?|the) (?:{bearer})\b", "the creature", words))


def stands_alone(draft: Draft, sentence: Sentence) -> bool:
    """Whether it tells what the bearer has all the time, whatever came before it."""
    moment = draft.moment
    if _GOES_ON.search(sentence.words) or (draft.lost and _LEADS_ON.match(draft.previous)):
        return False
    if moment is None:
        return True
    return not moment.saving and (moment.kind == "action" or moment.fields.get("on") in ALONE)
