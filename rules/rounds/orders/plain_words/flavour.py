"""What of a message is told at the table: what the character says, and how it does the deed."""

import re

from rules.rounds.orders.plain_words.clauses import Clause, Mood
from rules.rounds.orders.plain_words.tokens import Role
from rules.rounds.orders.plain_words.voices import Voices
from rules.rounds.orders.reading import MAX_TEXT

_OF_THE_GAME = (
    Role.CHAT,
    Role.SLOT,
    Role.COUNTED,
    Role.MODIFIER,
    Role.PRICE,
    Role.TIMES,
    Role.READY,
)
_FEWEST_WORDS = 2


def flavour_of(voices: Voices, clauses: list[Clause], narrated: bool) -> str:
    """Asides are left out, and so is any sentence that holds a plan: an "if", or a next round."""
    spans = list(voices.speech)
    for number in dict.fromkeys(clause.sentence for clause in clauses):
        sentence = [clause for clause in clauses if clause.sentence == number]
        while sentence and sentence[0].has(Role.CHAT):
            sentence.pop(0)
        if _is_told(sentence, narrated):
            end = sentence[-1].tokens[-1].end
            stop = re.match(r"[.!?…]*", voices.deeds[end:])
            first = next((t for t in sentence[0].leads if t.key.isalpha()), sentence[0].tokens[0])
            spans.append((first.start, end + (stop.end() if stop else 0)))
    kept = [" "] * len(voices.message)
    for start, end in spans:
        kept[start:end] = voices.deeds[start:end].replace("*", " ")
    for start, end in voices.speech:
        kept[start:end] = voices.message[start:end]
    for start, end in voices.asides:
        kept[start:end] = " " * (end - start)
    words = " ".join("".join(kept).split())
    return words if len(words) <= MAX_TEXT else f"{words[: MAX_TEXT - 1].rsplit(maxsplit=1)[0]}…"


def _is_told(sentence: list[Clause], narrated: bool) -> bool:
    for clause in sentence:
        planned = clause.mood in (Mood.CONDITION, Mood.QUESTION) or clause.led_by(
            Role.ELSE, Role.FIX
        )
        if planned or clause.has(*_OF_THE_GAME) or (clause.has(Role.MUSING) and not narrated):
            return False
        if not narrated and clause.mood is not Mood.MEANT:
            return False
    tokens = [token for clause in sentence for token in clause.tokens]
    colour = sum(token.role is Role.COLOUR for token in tokens)
    unknown = sum(token.role is Role.WORD for token in tokens)
    return (colour + unknown >= _FEWEST_WORDS and (narrated or colour > 0)) or (
        narrated and colour > 0
    )
