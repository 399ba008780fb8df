"""Cutting plain words into the names and keywords that they hold."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from itertools import product
from typing import Literal, NamedTuple

from rapidfuzz.distance import OSA

from rules.dice import mean
from rules.grid import square
from rules.mechanics import belongings, repertoire
from rules.mechanics.catalogue import hooked
from rules.mechanics.opportunity import usual_damage
from rules.mechanics.scene import Scene
from rules.mechanics.states import is_dead
from rules.model import Action, Actor, Aim, Cost, Creature, evolve
from rules.names import bare, fold
from rules.rounds import naming
from rules.rounds.orders.options import options_of
from rules.rounds.orders.plain_words import vocabulary

_LONGEST_NAME = 7  # words
_SHORTEST_MISSPELT = 6  # letters: below this, one slip makes another word
_PLUS = re.compile(r",? ?\+\d+")
_SHAPING = re.compile(r"conjure|summon|wild shape|polymorph", re.IGNORECASE)


class Token(NamedTuple):
    kind: Literal["action", "option", "creature", "square", "keyword", "number", "filler"]
    value: str = ""


_FILLER, _AND, ARTICLE = Token("filler"), Token("keyword", "and"), Token("keyword", "article")
_HANDLING, _FEEDING, _PAYING = (Token("filler", role) for role in ("handling", "feeding", "paying"))


class Lexicon:
    """Everything that a phrase can stand for, to one member ordering one creature."""

    def __init__(self, scene: Scene, actor: Actor, creature: Creature) -> None:
        self.creature = creature
        held = repertoire.actions(creature, scene.rules)
        self._held = {action.name: action for action in held}
        actions = list(self._held)
        spells, options = repertoire.spell_names(creature), options_of(creature)
        self._items = {a.name: a for a in held if a.item and not a.is_strike}
        self._items |= {
            n: repertoire.usual_spell(creature, n) for n in belongings.sources(creature)
        }
        if creature.true_form:  # "revert and cast thorn whip"
            spells += repertoire.spell_names(evolve(creature, sheet=creature.true_form))
        others = naming.known(scene, actor)
        living = [other for other in others if not is_dead(other)]
        # Later entries win.
        self.entries = {
            **_parts("action", [*actions, *spells], slice(-1, None)),
            **_parts("option", options, slice(None)),
            **_weapon_kinds(creature, held),
            **_payments(repertoire.resources(creature, scene.rules)),
            **_item_names(creature, self._items),
            **dict.fromkeys(vocabulary.HANDLING if self._items else (), _HANDLING),
            **dict.fromkeys(vocabulary.FEEDING if self._items else (), _FEEDING),
            **_parts("creature", (naming.stem(other.name) for other in living), slice(None)),
            **_parts("creature", naming.groups(living), slice(-1, None)),
            **dict.fromkeys(vocabulary.FILLER, _FILLER),
            **dict.fromkeys(vocabulary.ARTICLES, ARTICLE),
            **_keywords(vocabulary.WEAK_KEYWORDS),
            **_whole("creature", (naming.stem(other.name) for other in others)),
            **_whole("option", options),
            **_whole("action", [*actions, *spells, *self._items]),
            **_finest(creature, held),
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
            found = self._choice(tokens, rest, found[0] if found else 0) or found
            if found is None:
                return None
            tokens.append(found[1])
            del rest[: found[0]]
        tokens = [token for token in tokens if token != _FILLER]
        tails = [tokens[place:] for place in range(len(tokens))]
        if not all(self._handles(tail) and _buys(tail) for tail in tails):
            return None
        return [token for token in tokens if token.kind != "filler"]

    def _choice(
        self, before: list[Token], words: list[str], rival: int
    ) -> tuple[int, Token] | None:
        """What the action just named lets one choose, unless a longer name begins here.

        In "chromatic orb the orc with fire", nobody shoots. In "lay on hands for 7", no one is 7.
        """
        name = next((t.value for t in reversed(before) if t.kind == "action"), "")
        if (action := self._usual(name)) is None:
            return None
        listed = {fold(option): option for option in options_of(self.creature, [action])}
        open_ended = [f for f in hooked(self.creature, "option_named") if f.goes_with(action)]
        open_ended = [] if _SHAPING.search(name) else open_ended  # `_form` reads those
        for length, phrase in _phrases(words[:4]):
            typed = " ".join(phrase)
            named = (f.option_named(self.creature, typed) for f in open_ended)
            option = listed.get(fold(typed).removesuffix("damage")) or next(filter(None, named), "")
            if option and length >= rival:
                return length, Token("option", option)
        return None

    def _usual(self, name: str) -> Action | None:
        if name in repertoire.castable(self.creature):
            return repertoire.usual_spell(self.creature, name)
        return self._held.get(name)

    def _handles(self, tokens: list[Token]) -> bool:
        """To give Bo a dagger is not to stab him, nor to give him a wand to fire it at him."""
        if tokens[0] not in (_HANDLING, _FEEDING):
            return True
        item = self._items.get(next((t.value for t in tokens if t.kind == "action"), ""))
        fed = item is not None and item.aim is Aim.ALLY and not item.ordered_as
        return fed if tokens[0] == _FEEDING else item is not None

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
            if len(near) == 1 and near.isdisjoint((_FILLER, _PAYING)):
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


def _buys(tokens: list[Token]) -> bool:
    """To spend a ki point is to do what follows, and is no order by itself."""
    bought = next((token for token in tokens[1:] if token != _AND), _AND)
    return tokens[0] != _PAYING or bought.kind in ("action", "option")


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
        for word in re.split(" of | the ", name)[0].split()[which]
        for short in (fold(word), re.sub(r"(?:(?<=n)n)?(?:ed|ing)$", "", fold(word)))
        if len(short) > 2 and short.isalpha()
    }
    uses = Counter(short for short, _ in pairs)
    return {short: Token(kind, name) for short, name in sorted(pairs) if uses[short] == 1}


def _weapon_kinds(creature: Creature, actions: list[Action]) -> dict[str, Token]:
    """The best weapon of each kind. A crossbow is "my bow" only to one who has no other."""
    forms = {gear.name: gear.weapon.name for _, gear in belongings.carried(creature) if gear.weapon}
    found: dict[str, Token] = {}
    usual = [a for a in actions if a.cost is Cost.ACTION and not a.uses]
    usual = [a for a in usual if a.name in forms or not a.name.endswith(")")]  # no other grip
    form = {a.name: fold(re.sub(r"\+\d+", "", forms.get(a.name, a.name))) for a in usual}
    usual.sort(key=lambda a: (form[a.name].endswith("crossbow"), -usual_damage(a), not a.item))
    for action in usual:
        kinds = [kind for kind in vocabulary.WEAPON_KINDS if form[action.name].endswith(kind)]
        if action.name in forms:  # "my longsword" and "my flame tongue", whatever else it is called
            kinds += (form[action.name], fold(bare(action.name)))
        for kind in kinds:
            found.setdefault(kind, Token("action", action.name))
    return found


def _finest(creature: Creature, actions: list[Action]) -> dict[str, Token]:
    """Its magic weapons. Even "my halberd" is the Halberd +1, and the other is "my plain" one."""
    magic = {
        g.name for _, g in belongings.carried(creature) if g.weapon and g.name != g.weapon.name
    }
    fine = [a for a in actions if a.is_strike and (a.name in magic or _PLUS.search(a.name))]
    kinds = _weapon_kinds(creature, fine)
    kinds = {fold(_PLUS.sub("", a.name)): Token("action", a.name) for a in fine} | kinds
    plain = _whole("action", (a.name for a in actions if a.is_strike and a not in fine))
    forms = {kind: token for kind, token in kinds.items() if kind in plain}
    return {
        **forms,
        **{word + kind: plain[kind] for word in vocabulary.PLAIN for kind in forms},
        **{word + kind: kinds[kind] for word in vocabulary.MAGIC for kind in kinds},
    }


def _payments(pools: Iterable[str]) -> dict[str, Token]:
    """The ways to name a price: "spend a ki point", "channel divinity"."""
    stems = [fold(pool).removesuffix("s").removesuffix("point") for pool in pools]
    prices = product(
        vocabulary.SPENDING, ("", "a", "one", *"12345"), stems, ("", "point", "points")
    )
    return {"".join(price): _PAYING for price in prices if price[2]}


def _item_names(creature: Creature, items: Mapping[str, Action]) -> dict[str, Token]:
    """Each by its aliases and its spell, and by its kind if it is the only one: "my wand"."""
    entries = {gear.entry.key: gear.entry for _, gear in belongings.carried(creature) if gear.entry}
    named: dict[str, set[str]] = {}
    for name, action in items.items():
        entry = entries.get(action.item)
        titles = (entry.name, *entry.aliases) if entry else (name,)
        kind, _, rest = titles[0].partition(" of ")
        for word in (*titles, kind, rest and rest + kind, action.name, f"{action.name} {kind}"):
            named.setdefault(fold(word), set()).add(name)
    found = {word: min(names) for word, names in named.items() if word and len(names) == 1}
    healing = {
        name: sum(mean(payload.healing) for payload in items[name].payloads if payload.healing)
        for name in named.get("potion", ())
    }
    if any(healing.values()):  # the least is the one that is meant, unless another is named
        least = min(filter(healing.__getitem__, healing), key=lambda name: (healing[name], name))
        found = dict.fromkeys(("potion", "healingpotion", "potionofhealing"), least) | found
    return {word: Token("action", name) for word, name in found.items()}
