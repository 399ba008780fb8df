"""From pasted text to sentences, each in the one spelling that the phrases are written for."""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher
from functools import lru_cache
from typing import NamedTuple

from rules.content.prose.words import CONDITION, DAMAGE_TYPE, DICE, plain, tidy
from rules.terms import Ability

_MARKUP = (
    (r"\r\n?", "\n"),
    (r"<br ?/?>|</?(?:p|li|div)>", "\n"),
    (r"</?(?:b|i|u|em|strong|span|ul)>", ""),
    (r"\[([^\[\]\n]{1,80})\]\([^()\s]{1,200}\)", r"\1"),
    (r"(?m)^[ \t>]{0,8}(?:[*•·▪●]|-(?! ?\d)) +|[•▪●]", "\n\n"),
    (r"(?m)^[ \t>#]+|[*_`]+|^-{3,}$", ""),
    (r"[^\S\n]+", " "),
    (r" ?\n ?", "\n"),
    (r"(?<=[a-z])-\n(?=[a-z])", ""),
    # A line that a page's edge broke, as against one that its writer ended.
    (r"(?<=[\w,])\n(?=[a-z(])|(?<=,)\n(?=\w)", " "),
)
_SPELLINGS = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r"[“”\"]", ""),
        (r" ?— ?", ", "),
        (r"saving throw", "save"),
        (r"\bhit ?points?\b", "hp"),
        (r"\b(?:temporary hp|thp)\b", "temp hp"),
        (r"\b(?:hp max(?:imum)?|maximum hp)\b", "max hp"),
        (r"armou?r class", "ac"),
        (r"armour", "armor"),
        (r"\bcan ?not\b|\b(?:(?:is|are|be) )?unable to\b", "can't"),
        (r"\b(is|are|does|do) not\b", r"\1n't"),
        (r"\b(you|they)'re\b", r"\1 are"),
        (r"\bit's\b", "it is"),
        (r"\bdmg\b", "damage"),
        (r"\b(dis)?adv\b", r"\1advantage"),
        (r"\bmod\b", "modifier"),
        (r"&|\bas well as\b", "and"),
        (r"\bat start of\b", "at the start of"),
        (r"\bcompanions\b", "allies"),
        (r"\b(is|are) struck by\b(?= an? [a-z ]{0,14}attack)", r"\1 hit by"),
        (r"\bsave of (\w+)(?= or |$|\.)", r"\1 save"),
        (r"\bsuccesful", "successful"),
        (r"(next time) (during the spell's duration) that (you hit [^,]*)", r"\1 \3 \2"),
        (r"\b(creatures?) starting (its|their) turn", r"\1 that starts \2 turn"),
        (r"\bincrease (the (?:\w+ )?damage) by", r"\1 increases by"),
        (r"\b(the target) hit by the (?:strike|attack)", r"\1"),
        (r"non-magical", "nonmagical"),
        (r"spell ?casting(?: ability)?(?: score)? modifier", "spellcasting modifier"),
        (rf"\b(?:{'|'.join(Ability).lower()})\b", lambda ability: ability[0][:3]),
        (r"(?<=\d)[ -]{0,3}f(?:oo|ee)t(?:\b-{0,3}|(?=high|tall|wide|long|radius))", " feet "),
        (r"(?<=\dd)l(?=\d)", "1"),
        (rf"\b\d{{1,3}} \(({DICE})\)(?= (?:{DAMAGE_TYPE}|damage|hp|temp))", r"\1"),
        (rf"\bpoints? of (?={DAMAGE_TYPE}|damage)", ""),
        (
            rf"\b(?:has|have|having|gains?|suffers?) the "
            rf"({CONDITION}(?:(?:,? and |,? or |, ){CONDITION}){{0,3}}) conditions?",
            r"is \1",
        ),
        (r"(?<=\bmake a )successful ", ""),
        (r"\b(an?|one) additional\b", r"\1 extra"),
        (r" +(?=[ ,;:)])", ""),
    )
]
_HEADING = re.compile(r"[A-Z][\w'-]*(?: (?:[A-Z][\w'-]*|of|the|and|a|to|in|from)){0,6}[.:]?")
_TOKEN = re.compile(r"\w+")
_LABEL = re.compile(r"(?:at higher levels?|higher levels?|cantrip upgrade|effect) ?: ?", re.I)
_LOOKS_LIKE_A_RULE = re.compile(
    rf"\b(?:{CONDITION}|{DAMAGE_TYPE} (?:resistance|immunity|vulnerability)$"
    r"|(?:dis)?advantage|resist\w* to|immun\w* to|speed \w+|no \w+|(?:bonus )?action$|reaction$)",
    re.I,
)


class Sentence(NamedTuple):
    written: str
    words: str  # as the phrases spell it
    opens: bool  # a paragraph
    heading: str

    def part(self, start: int, end: int) -> str:
        """Some of its `words`, as they were written."""
        ours, theirs = ([*_TOKEN.finditer(each)] for each in (self.words, self.written))
        a_words, b_words = ([token[0].lower() for token in each] for each in (ours, theirs))
        kept = [
            theirs[n]
            for _, a, b, c, d in SequenceMatcher(
                None, a_words, b_words, autojunk=False
            ).get_opcodes()
            for n in range(c, d)
            if start <= ours[min(a + n - c, max(a, b - 1), len(ours) - 1)].start() < end
        ]
        if not kept:
            return self.written
        last = len(self.written) if end == len(self.words) else kept[-1].end()
        words = self.written[kept[0].start() if start else 0 : last]
        return "…" * bool(start) + words + "…" * (end < len(self.words))


def unmarked(text: str) -> str:
    """Without Markdown or a typesetter's characters, but still in lines."""
    text = "".join(c if c.isprintable() or c in "\r\n" else " " for c in plain(text))
    for pattern, replacement in _MARKUP:
        text = re.sub(pattern, replacement, text)
    return text.strip()


@lru_cache(maxsize=256)
def spelt(written: str) -> str:
    words = tidy(written).lower()
    for pattern, replacement in _SPELLINGS:
        words = pattern.sub(replacement, words)
    return words.strip(" .!;,")


def sentences_of(text: str) -> Iterator[Sentence]:
    """A heading such as `Quick Step.` is no sentence, but opens a paragraph even in mid-line."""
    heading = ""
    for line in text.splitlines():
        opens = True
        parts = re.split(r"(?<=[.!?]) (?=[A-Z+-])|(?<=benefits:) ", tidy(line))
        for part in filter(None, (_LABEL.sub("", part) for part in parts)):
            if _HEADING.fullmatch(part) and not _LOOKS_LIKE_A_RULE.search(part.rstrip(".:")):
                opens, heading = True, part.rstrip(".:")
            elif words := spelt(part):
                yield Sentence(part, words, opens, heading)
                opens, heading = False, ""
