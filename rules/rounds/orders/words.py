"""Plain words as an order: "charge the goblins, Dash if I must, and hit whichever I reach".

The words are cut into names and keywords. If any is left over that is neither, nor mere filler, the
whole is unreadable: half of an order is worse than a ruling by the GM.
"""

import re
from dataclasses import dataclass, field
from typing import Any, Literal

from rules.grid import square
from rules.mechanics import repertoire
from rules.mechanics.scene import Scene
from rules.mechanics.status import is_dead
from rules.model import Actor, Aim, Cost, Creature, Draft
from rules.names import fold
from rules.refusals import Refusal
from rules.rounds import naming
from rules.rounds.orders.deeds import options_of
from rules.rounds.orders.reading import MAX_TEXT
from rules.rounds.orders.vocabulary import FILLER, KEYWORDS, NUMBERS

_LONGEST_NAME = 7  # words
_TRIGGER = re.compile(r"\b(?:when|as soon as|once)\b([^,;.]*)", re.IGNORECASE)
_Kind = Literal["action", "option", "creature", "square", "keyword", "number"]


@dataclass
class _Sentence:
    """The order so far, and what the next name will be taken as."""

    actions: list[str] = field(default_factory=list)
    targets: dict[str, list[str]] = field(default_factory=dict)  # by the action that they follow
    way: str = ""
    places: list[str] = field(default_factory=list)
    fallback: list[str] = field(default_factory=list)
    using: list[str] = field(default_factory=list)
    fields: dict[str, Any] = field(default_factory=dict)
    attacks: str = ""  # attack, melee or ranged
    expecting: str = "target"

    def name(self, kind: _Kind, name: str) -> None:
        if kind == "action":
            self.actions.append(name)
            self.expecting = "target"
        elif kind == "option":
            self.using.append(name)
        elif self.expecting == "place" and not (self.places and kind == "square"):
            self.places.append(name)
        elif self.expecting == "fallback":
            self.fallback.append(name)
        else:
            self.targets.setdefault(self.actions[-1] if self.actions else "", []).append(name)

    def keyword(self, meaning: str) -> None:
        role, _, value = meaning.partition(" ")
        if role == "way":
            if self.attacks or self.actions:
                self.fields["first"] = "act"
            self.way, self.expecting = value, "place"
        elif role == "attack":
            self.attacks = value if self.attacks in ("", "attack") else self.attacks
            self.expecting = "target"
        elif role == "fallback":
            self.fallback += [value] if value else []
            self.expecting = self.expecting if value else "fallback"
        elif role in ("level", "parry"):
            self.fields[role], self.expecting = self.fields.get(role, 1), role
        elif role == "action":
            self.name("action", value)
        else:
            self.fields[role] = value or True

    def number(self, value: int) -> bool:
        if self.expecting not in ("level", "parry"):
            return False
        self.fields[self.expecting], self.expecting = value, "target"
        return True


def read_words(scene: Scene, actor: Actor, creature: Creature, words: str) -> Draft | None:
    """The order that the words give, or None if they cannot all be read."""
    if len(words) > MAX_TEXT:
        raise Refusal(f"That has {len(words):,} characters. An order can have {MAX_TEXT}.")
    trigger = _TRIGGER.search(words)
    words = re.sub(r"\b(\d)(?:st|nd|rd|th)[ -]level\b", r"level \1", _TRIGGER.sub(" ", words))
    lexicon = _lexicon(scene, actor, creature)
    sentence = _Sentence()
    rest = [word for word in re.split(r"[\s,;.!:()]+", words) if fold(word).isalnum()]
    while rest:
        length, kind, value = _longest(scene, lexicon, rest)
        if kind == "keyword":
            sentence.keyword(value)
        elif kind == "number":
            if not sentence.number(int(value)):
                return None
        elif kind is not None:
            sentence.name(kind, value)
        elif fold(rest[0]) not in FILLER:
            return None
        del rest[:length]
    return _draft(scene, creature, sentence, trigger[1].strip() if trigger else "")


def _lexicon(scene: Scene, actor: Actor, creature: Creature) -> dict[str, tuple[_Kind, str]]:
    """Everything that a phrase can stand for. Later entries win."""
    lexicon: dict[str, tuple[_Kind, str]] = {}
    actions = [action.name for action in repertoire.actions(creature, scene.rules)]
    for name in actions:  # "sword", "bow", "axe"
        for short in ("sword", "bow", "axe", "hammer", "crossbow", "staff"):
            if fold(name).endswith(short):
                lexicon.setdefault(short, ("action", name))
    others = naming.known(scene, actor)
    for other in others:
        for word in naming.stem(other.name).split():  # "the dragon"
            if fold(word) not in FILLER and not is_dead(other):
                lexicon[fold(word)] = ("creature", naming.stem(other.name))
        lexicon[fold(naming.stem(other.name))] = ("creature", naming.stem(other.name))
    lexicon |= {fold(name): ("option", name) for name in options_of(creature)}
    spells = repertoire.spell_names(creature)
    lexicon |= {fold(name): ("action", name) for name in (*actions, *spells)}
    lexicon |= {fold(phrase): ("keyword", meaning) for phrase, meaning in KEYWORDS.items()}
    names = [*naming.groups(others), *(other.name for other in others)]
    lexicon |= {fold(name): ("creature", name) for name in names}
    return lexicon | dict.fromkeys(("me", "myself"), ("creature", creature.name))


def _longest(
    scene: Scene, lexicon: dict[str, tuple[_Kind, str]], words: list[str]
) -> tuple[int, _Kind | None, str]:
    for length in range(min(_LONGEST_NAME, len(words)), 0, -1):
        if (phrase := fold("".join(words[:length]))) in lexicon:
            return length, *lexicon[phrase]
    word = fold(words[0])
    if word in NUMBERS:
        return 1, "number", str(NUMBERS[word])
    return 1, "square" if square(word) else None, word


def _draft(scene: Scene, creature: Creature, sentence: _Sentence, when: str) -> Draft | None:
    fields, way, places = sentence.fields, sentence.way, ", ".join(sentence.places)
    names = list(dict.fromkeys(sentence.actions))
    if sentence.attacks and not _hurts(scene, creature, names):
        names.insert(0, sentence.attacks)
    if sentence.attacks and "Dash" in names and not _dashes_as_bonus(scene, creature):
        names.remove("Dash")
        sentence.fallback.append("dash")
    aimed = {action: ", ".join(dict.fromkeys(found)) for action, found in sentence.targets.items()}
    target = aimed.pop("", "") or (aimed.pop(next(iter(aimed))) if aimed else "")
    if not target and "any" in sentence.fallback:
        target = places if way == "toward" and places else "any"
    if way == "toward" and not places:
        places = target
    if way in ("to", "toward") and not places:
        return None
    if not (names or way or "parry" in fields or "move" in fields):
        return None
    if way.startswith(("away", "back from")):  # a retreat acts first anyway
        fields.setdefault("first", "move" if target else None)
        fields["first"] = None if fields["first"] == "act" else fields["first"]
    items = [f"{name} on {aimed[name].split(', ')[0]}" if name in aimed else name for name in names]
    fields.setdefault("move", f"{way} {places}".strip())
    return Draft(
        action=", ".join(items),
        target=target,
        fallback=", ".join(dict.fromkeys(sentence.fallback)),
        using=", ".join(sentence.using),
        when=when,
        **fields,
    )


def _hurts(scene: Scene, creature: Creature, names: list[str]) -> bool:
    """Whether one of these is already the attack that the words speak of."""
    for name in names:
        if name in repertoire.spell_names(creature):
            action = repertoire.spell(creature, name, None, scene.rules)[0]
        elif (found := repertoire.find(creature, name, Cost.ACTION, scene.rules)) is not None:
            action = found
        else:
            continue
        if action.aim is Aim.ENEMY and action.cost is Cost.ACTION:
            return True
    return False


def _dashes_as_bonus(scene: Scene, creature: Creature) -> bool:
    dash = repertoire.find(creature, "Dash", Cost.BONUS, scene.rules)
    return dash is not None and dash.cost is Cost.BONUS
