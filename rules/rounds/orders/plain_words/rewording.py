"""The set phrases of a plain-word order, which are taken out or rewritten before the rest."""

import re
from collections import Counter
from itertools import takewhile

from rules.grid import Space
from rules.mechanics import belongings, repertoire
from rules.mechanics.scene import Scene
from rules.mechanics.states import is_dead
from rules.model import Actor, Creature
from rules.names import fold
from rules.packs import Spell
from rules.refusals import Refusal
from rules.rounds import naming
from rules.rounds.orders.plain_words.vocabulary import COMPASS, NUMBERS, SMALL_TALK
from rules.rounds.orders.reading import MAX_TEXT

_CLAUSE = r"\b(.*?)(?:[,;.]|\b(?=(?:then|I(?! (?:can )?see))\b)|$)"
_WHEN = re.compile(rf"\b(?:when|as soon as|(?<!at )once(?! more| again)){_CLAUSE}", re.IGNORECASE)
_IF = re.compile(rf"\b(?:if|in case|until|for){_CLAUSE}", re.IGNORECASE)
_READY = re.compile(r"\b(?:read(?:y|ies|ying)|prepares?|hold my action(?= until))\b", re.IGNORECASE)
_FIRST_TO = re.compile(r"^(?:the )?first (\w+) (?:that|who|to)\b", re.IGNORECASE)
_LEVEL = re.compile(r"\b(\d)(?:st|nd|rd|th)(?:[ -](?:level|lvl))?(?: slot)?\b", re.IGNORECASE)
_CHARGES = re.compile(r"\b(?:(?:spend|expend|burn)\w* )?(\w+) charges\b", re.IGNORECASE)
_PLUS_FIRST = re.compile(r"\b(my|the|his|her|with) (\+\d) ([a-z]+)", re.IGNORECASE)
_PARRIES = re.compile(
    r"\b(?:keep|save|keeping|saving) (\w+)(?: attacks?)? (?:back )?(?:to|for) parry(?:ing)?",
    re.IGNORECASE,
)
_PRONE = re.compile(r"\b(?:knock|shove|push)s? ([^,;.]+?) (?:prone|over|down)\b", re.IGNORECASE)
_PUSH = re.compile(r"\b(?:shove|push)(?:e?s)? ([^,;.]+?) (?:away|back)\b", re.IGNORECASE)
_BOTH = re.compile(r"\bboth (?:of )?(?:my )?(\w*(?:dagger|sword|scimitar|axe))s\b", re.IGNORECASE)
_STEERED = re.compile(
    r"\bmove (?:the |my )?(hex|mark|spiritual weapon|moonbeam|flaming sphere) (?:on)?to\b",
    re.IGNORECASE,
)
_VOLLEY = re.compile(r"missile|\bray|blast", re.IGNORECASE)  # and not the dart that is a weapon
_SHARE = re.compile(
    r"(?:\b(?P<first>\w+) (?:darts?|rays?|beams?|missiles?)|(?:(?<=,)|(?<=\band)) (?P<next>\w+))"
    r" (?:at|on|into) (?P<target>[^,;.]+?)(?=[,;.]| and |$)",
    re.IGNORECASE,
)
_PACES = re.compile(
    r"\b(\w+?) ?(ft|feet|foot|squares?|spaces?)\.? (?:to the )?"
    r"((?:north|south)(?:[ -]?(?:east|west))?|east|west|up|down|left|right)\b",
    re.IGNORECASE,
)
_SECOND_THOUGHT = re.compile(
    r"^(?:(?:no wait|no|wait|sorry|oops|hm+)[,.!] *)+(?=\w)", re.IGNORECASE
)
_CAST = re.compile(r"^\s*(?:i\s+)?(?:casts?\s+)?", re.IGNORECASE)
_QUESTION = re.compile(r"\s*(?:how|what|where|who|whose|which|why)\b.*\?\s*", re.IGNORECASE)
_FEET_A_SQUARE = 5
_MOST_DARTS = 11
_LONGEST_SUBJECT = 5  # words
_BEFORE_A_SUBJECT = frozenset({"all", "and", "my", "the"})


def is_small_talk(words: str) -> bool:
    """Thanks, an emoji or a question, none of which should replace an order."""
    return (
        fold(words) in SMALL_TALK or not fold(words).isalnum() or bool(_QUESTION.fullmatch(words))
    )


def missing_spell(creature: Creature, words: str) -> str | None:
    """The spell that a caster's words begin with, if it is not on the sheet."""
    typed = fold(_CAST.sub("", words))
    named = [name for name in creature.ruleset.offered(Spell) if typed.startswith(fold(name))]
    spell = max(named, key=len, default=None)
    lacks = creature.sheet.spellcasting and spell not in repertoire.spell_names(creature)
    return spell if lacks else None


def split_subject(scene: Scene, actor: Actor, words: str) -> tuple[str, str]:
    """Whom the words are for, if they begin by saying so, and the rest: "my wolves bite it"."""
    if len(words) > MAX_TEXT:
        raise Refusal(f"That has {len(words):,} characters. An order can have {MAX_TEXT}.")
    name, colon, rest = words.partition(":")
    if colon and any(map(actor.controls, naming.find_if_any(scene, actor, name))):
        return name, rest
    names, subjects, parts = _own_names(scene, actor), list[str](), words.split()
    while True:
        start = len(list(takewhile(lambda part: fold(part) in _BEFORE_A_SUBJECT, parts)))
        ends = range(min(start + _LONGEST_SUBJECT, len(parts) - 1), start, -1)
        end = next((end for end in ends if fold("".join(parts[start:end])) in names), 0)
        if not end:
            return ", ".join(subjects), " ".join(parts)
        subjects.append(names[fold("".join(parts[start:end]))])
        more, parts = parts[end - 1].endswith(",") or fold(parts[end]) == "and", parts[end:]
        if not more:
            return ", ".join(subjects), " ".join(parts)


def _own_names(scene: Scene, actor: Actor) -> dict[str, str]:
    """The names, kinds and groups of those that the member gives orders to."""
    own = [c for c in naming.known(scene, actor) if actor.controls(c) and not is_dead(c)]
    groups = [name for name in naming.groups(own) if all(c.side != name for c in own)]
    names = [*groups, *(creature.name for creature in own)]
    kinds = [fold(naming.stem(name).split()[-1]) for name in names]  # "wolves" for Dire Wolves
    counts = Counter(kinds)
    short = {kind: name for kind, name in zip(kinds, names, strict=True) if counts[kind] == 1}
    monsters = dict.fromkeys(("everyone", "monsters"), "monsters") if actor.gm else {}
    return short | monsters | {fold(name): name for name in names}


def split_trigger(words: str) -> tuple[str, str]:
    """The order, and what it is readied for if anything."""
    words, readied = _READY.subn(" ", words)
    found = _WHEN.search(words) or (_IF.search(words) if readied else None)
    if found is None:
        return words, "an enemy comes within reach" if readied else ""
    rest = f"{words[: found.start()]}, {words[found.end() :]}"
    return rest, _FIRST_TO.sub(r"any \1", found[1].strip())


def plainly(scene: Scene, creature: Creature, words: str) -> str:
    """The same order, in the word order that the grammar expects."""
    words = _LEVEL.sub(r"level \1", _SECOND_THOUGHT.sub("", words))
    words = _PARRIES.sub(r"parry \1", _PLUS_FIRST.sub(r"\1 \3 \2", words))
    if belongings.sources(creature):
        words = _CHARGES.sub(r"charges spent \1", words)
    words = _PUSH.sub(r"push \1", _PRONE.sub(r"shove \1", words))
    words = _STEERED.sub(r"\1 on", _BOTH.sub(r"\1 and off-hand \1", words))
    if _VOLLEY.search(words):
        words = _SHARE.sub(_named_for_each, words)
    return _PACES.sub(lambda paces: _square_reached(scene, creature, paces), words)


def _named_for_each(share: re.Match[str]) -> str:
    """From "2 darts at the orc" to "the orc, the orc"."""
    count = NUMBERS.get(fold(share["first"] or share["next"]), 0)
    return f" {', '.join([share['target']] * count)}" if 0 < count <= _MOST_DARTS else share[0]


def _square_reached(scene: Scene, creature: Creature, paces: re.Match[str]) -> str:
    count = NUMBERS.get(fold(paces[1]))
    if count is None or creature.space is None or scene.grid is None:
        return paces[0]
    count //= _FEET_A_SQUARE if paces[2].lower().startswith("f") else 1
    across, down = COMPASS[fold(paces[3])]
    x, y = creature.space.x + across * count, creature.space.y + down * count
    if not (0 <= x < scene.grid.width and 0 <= y < scene.grid.height):
        raise Refusal(f"From {creature.space.name}, {paces[0]} is off the map. Name a square.")
    return Space(x, y).name
