"""Cutting plain words into the names and keywords that they hold."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

from rapidfuzz.distance import OSA

from rules.grid import square
from rules.mechanics import repertoire
from rules.mechanics.catalogue import hooked
from rules.mechanics.scene import Scene
from rules.mechanics.states import is_dead
from rules.model import Actor, Creature, evolve
from rules.names import fold
from rules.rounds import naming
from rules.rounds.orders.options import options_of
from rules.rounds.orders.plain_words import vocabulary

_LONGEST_NAME = 7  # words
_SHORTEST_MISSPELT = 6  # letters: below this, one slip makes another word
_SHAPING = re.compile(r"conjure|summon|wild shape|polymorph", re.IGNORECASE)


class Token(NamedTuple):
    kind: Literal["action", "option", "creature", "square", "keyword", "number", "filler"]
    value: str = ""


_FILLER, _AND, ARTICLE = Token("filler"), Token("keyword", "and"), Token("keyword", "article")


class Lexicon:
    """Everything that a phrase can stand for, to one member ordering one creature."""

    def __init__(self, scene: Scene, actor: Actor, creature: Creature) -> None:
        self.creature = creature
        actions = [action.name for action in repertoire.actions(creature, scene.rules)]
        spells, options = repertoire.spell_names(creature), options_of(creature)
        if creature.true_form:  # "revert and cast thorn whip"
            spells += repertoire.spell_names(evolve(creature, sheet=creature.true_form))
        others = naming.known(scene, actor)
        living = [other for other in others if not is_dead(other)]
        # Later entries win.
        self.entries = {
            **_parts("action", [*actions, *spells], slice(-1, None)),
            **_parts("option", options, slice(None)),
            **_weapon_kinds(actions),
            **_parts("creature", (naming.stem(other.name) for other in living), slice(None)),
            **_parts("creature", naming.groups(living), slice(-1, None)),
            **dict.fromkeys(vocabulary.FILLER, _FILLER),
            **dict.fromkeys(vocabulary.ARTICLES, ARTICLE),
            **_keywords(vocabulary.WEAK_KEYWORDS),
            **_whole("creature", (naming.stem(other.name) for other in others)),
            **_whole("option", options),
            **_whole("action", [*actions, *spells]),
            **_keywords(vocabulary.KEYWORDS),
            **_whole("creature", [*naming.groups(others), *(other.name for other in others)]),
            **dict.fromkeys(("me", "myself", "self"), Token("creature", creature.name)),
        }

    def cut(self, text: str) -> list[Token] | None:
        """None if any word is left over."""
        words = re.findall(r"[,;.!]|[^\s,;.!:()/&+]+", text)
        rest = [word for word in words if word in ",;.!" or fold(word).isalnum()]
        tokens: list[Token] = []
        while rest:
            found = self._form(tokens, rest) or self._exact(rest) or self._misspelt(rest)
            if found is None:
                return None
            tokens.append(found[1])
            del rest[: found[0]]
        return [token for token in tokens if token != _FILLER]

    def _exact(self, words: list[str]) -> tuple[int, Token] | None:
        if words[0] in ",;.!":
            return 1, _AND
        for length, phrase in _phrases(words):
            if token := self.entries.get(fold("".join(phrase))):
                return length, token
            for verb in _uninflected(fold(phrase[0])):
                token = self.entries.get(verb + fold("".join(phrase[1:])))
                if token and token.kind != "creature":
                    return length, token
        word = fold(words[0])
        if word in vocabulary.NUMBERS:
            return 1, Token("number", str(vocabulary.NUMBERS[word]))
        return (1, Token("square", word)) if square(word) else None

    def _misspelt(self, words: list[str]) -> tuple[int, Token] | None:
        """The one name that is a single slip of the thumb away. Its number must be right."""
        for length, phrase in _phrases(words[:3]):
            typed = fold("".join(phrase))
            near = {
                token
                for key, token in self.entries.items()
                if len(key) >= _SHORTEST_MISSPELT
                and key[0] == typed[0]
                and OSA.distance(typed, key, score_cutoff=1) == 1
                and re.findall(r"\d+", key) == re.findall(r"\d+", typed)
                and (token.kind != "keyword" or key == "attack")
            }
            if len(near) == 1 and _FILLER not in near:
                return length, near.pop()
        return None

    def _form(self, before: list[Token], words: list[str]) -> tuple[int, Token] | None:
        """The beast to become or to conjure, which may share its name with one in the fight."""
        deeds = [t.value for t in before if t.kind == "action" or t.value.startswith("verb ")]
        if not deeds or not _SHAPING.search(deeds[-1]):
            return None
        if "Polymorph" in deeds[-1] and not any(token.kind == "creature" for token in before):
            return None  # its target comes first
        if fold(words[0]) in vocabulary.NUMBERS:
            return 1, _FILLER  # how many appear follows from their challenge rating
        for length, phrase in _phrases(words):
            for name in _singulars(" ".join(phrase)):
                for feature in hooked(self.creature, "option_named"):
                    if option := feature.option_named(self.creature, name):
                        self._learn_attacks(option)
                        return length, Token("option", option)
        return None

    def _learn_attacks(self, beast: str) -> None:
        """For what follows: "turn into a wolf and bite it"."""
        for feature in hooked(self.creature, "form"):
            if form := feature.form(self.creature, (beast,)):
                self.entries |= _whole("action", (action.name for action in form.actions))


def _phrases(words: list[str]) -> Iterator[tuple[int, list[str]]]:
    """The ways that these words begin, longest first, up to any punctuation."""
    for length in range(min(_LONGEST_NAME, len(words)), 0, -1):
        if not any(word in ",;.!" for word in words[:length]):
            yield length, words[:length]


def _uninflected(word: str) -> Iterator[str]:
    for ending in ("s", "es", "ly", "ing"):
        if word.endswith(ending) and len(base := word.removesuffix(ending)) > 1:
            yield base
            if ending == "ing":
                yield from (f"{base}e", base[:-1])  # charging, stabbing


def _singulars(name: str) -> list[str]:
    return [name, name.removesuffix("s"), name.removesuffix("es"), re.sub("ves$", "f", name)]


def _keywords(meanings: dict[str, str]) -> dict[str, Token]:
    return {
        phrase: Token("action", meaning.removeprefix("action "))
        if meaning.startswith("action ")
        else Token("keyword", meaning)
        for phrase, meaning in meanings.items()
    }


_Named = Literal["action", "option", "creature"]


def _whole(kind: _Named, names: Iterable[str]) -> dict[str, Token]:
    return {fold(name): Token(kind, name) for name in names}


def _parts(kind: _Named, names: Iterable[str], which: slice) -> dict[str, Token]:
    """Words that belong to just one of the names: "the dragon", "flurry", "quicken"."""
    pairs = {
        (short, name)
        for name in names
        for word in name.partition(" of ")[0].split()[which]
        for short in (fold(word), re.sub(r"(?:(?<=n)n)?(?:ed|ing)$", "", fold(word)))
        if len(short) > 2 and short.isalpha()
    }
    uses = Counter(short for short, _ in pairs)
    return {short: Token(kind, name) for short, name in sorted(pairs) if uses[short] == 1}


def _weapon_kinds(actions: list[str]) -> dict[str, Token]:
    """The first weapon of each kind. A crossbow is "my bow" only to one who has no other."""
    ordered = sorted(actions, key=lambda name: fold(name).endswith("crossbow"))
    return {
        kind: Token("action", name)
        for name in reversed(ordered)
        for kind in vocabulary.WEAPON_KINDS
        if fold(name).endswith(kind)
    }
