"""The names that one member can use in ordering one creature: from its sheet, and the board."""

import re
from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache
from itertools import product

from rapidfuzz import process
from rapidfuzz.distance import OSA

from rules.content.items import known as known_gear
from rules.dice import mean
from rules.mechanics import belongings, repertoire, riding
from rules.mechanics.catalogue import hooked
from rules.mechanics.opportunity import usual_damage
from rules.mechanics.scene import Scene
from rules.mechanics.states import is_dead
from rules.model import Ability, Action, Actor, Cost, Creature, Source, evolve
from rules.names import bare, fold
from rules.packs import Ruleset, Spell
from rules.rounds import naming
from rules.rounds.orders.deeds import DELAY, WAIT, surges_of
from rules.rounds.orders.options import options_of
from rules.rounds.orders.plain_words import vocabulary
from rules.rounds.orders.plain_words.tokens import Meaning, Role

Entries = dict[str, Meaning]

_PLUS = re.compile(r",? ?\+\d+")
_SMALL_WORDS = frozenset({"of", "the", "on", "and", "from", "with", "to", "attack", "spell"})
_SHORTEST_PART = 3  # letters
_SHORTEST_MISSPELT = 4
_ANY_SLIP = 6  # in a shorter word, one wrong letter makes another word
_TWO_SLIPS = 10
_SHORTEST_BY_EAR = 8
_SLIPS_BY_EAR = 3
_PLURALS = (("s$", ""), ("es$", ""), ("ves$", "f"))
_CURRENCIES = ({"ki", "focus"}, {"sorcery"}, {"channeldivinity"})
_PET_ENDINGS = re.compile(r"(?<=\w{3})(?:b?os?|b?y|b?ies?|ists?|ish|s)$")


class Lexicon:
    def __init__(self, scene: Scene, actor: Actor, creature: Creature, mixed: bool = False) -> None:
        """`mixed` is whether the words are also for creatures with other stat blocks."""
        self.scene, self.actor, self.creature, self.mixed = scene, actor, creature, mixed
        self.known = naming.known(scene, actor)
        self.living = [other for other in self.known if not is_dead(other)]
        self.held = repertoire.actions(creature, scene.rules)
        self._spells = dict.fromkeys(repertoire.castable(creature), creature)
        if creature.true_form:  # "revert and cast thorn whip"
            own = evolve(creature, sheet=creature.true_form)
            self._spells = dict.fromkeys(repertoire.spell_names(own), own) | self._spells
        self._actions = {a.name: a for a in sorted(self.held, key=lambda a: a.cost is Cost.ACTION)}
        self.surges = surges_of(scene, creature)
        self.items = [a.name for a in self.held if a.item and not a.is_strike]
        self.items += belongings.sources(creature)
        self.doings = [name for name in self._actions | self._spells if name != "Improvise"]
        self.conjurings = [name for name in self._spells if name.startswith(("Conjure", "Summon"))]
        self.names = self._whole_names()
        self.parts = self._parts_of_names()

    def action(self, name: str) -> Action | None:
        """As it usually is, whether or not it can be paid for now."""
        if name not in self._actions and name in self._spells:
            self._actions[name] = repertoire.usual_spell(self._spells[name], name)
        return self._actions.get(name)

    def is_quick(self, names: tuple[str, ...]) -> bool:
        """Whether the first of these is a bonus action."""
        action = self.action(names[0]) if names else None
        return action is not None and action.cost is Cost.BONUS

    def learn(self, actions: Iterable[Action]) -> None:
        """The attacks of a shape that it is about to take: "turn into a wolf and bite it"."""
        for action in actions:
            self._actions.setdefault(action.name, action)
            self.names[fold(action.name)] = Meaning(Role.ACTION, names=(action.name,))

    def is_name(self, words: str) -> bool:
        return fold(words) in self.names

    def exactly(self, key: str) -> Meaning | None:
        named = self.names.get(key)
        if named and (named.role is Role.NAME or key not in vocabulary.GRAMMAR):
            return named
        general, part = vocabulary.GENERAL.get(key), self.parts.get(key)
        if part and general:  # "the captain" is the Bandit Captain, but to "fire" is to shoot
            outranks = part.role is Role.NAME and general.role in (Role.SOMEONE, Role.TRAIT)
            outranks |= general.role in (Role.STUNT, Role.COLOUR) and part.role is not Role.ACTION
            general = None if outranks else general
        grammar = vocabulary.GRAMMAR.get(key)
        if part and grammar and grammar.role is Role.CHAT:  # "hm"
            return part
        return grammar or general or part

    def roughly(self, key: str, is_english: bool) -> Meaning | None:
        """What is a slip of the thumb away. Any number in it must be right."""
        if len(key) < _SHORTEST_MISSPELT or not key.isalpha():
            return None
        slips = 2 if len(key) >= _TWO_SLIPS and not is_english else 1
        near = process.extract(key, self._spelt, scorer=OSA.distance, score_cutoff=slips, limit=4)
        for name, _, _ in near:
            swapped = len(name) == len(key) and sorted(name) == sorted(key)
            likely = swapped or len(name) > len(key) or min(len(key), len(name)) >= _ANY_SLIP
            if name[0] == key[0] and likely and (found := self.exactly(name)):
                return found._replace(weak=found.weak or len(key) < _TWO_SLIPS)
        return None if is_english else self._by_ear(key)

    def _by_ear(self, key: str) -> Meaning | None:
        """A spell that is spelt as it sounds: "fairy fire"."""
        for name in map(fold, self._spells) if len(key) >= _SHORTEST_BY_EAR else ():
            if OSA.distance(key, name) <= _SLIPS_BY_EAR and _sound(key) == _sound(name):
                return found._replace(weak=True) if (found := self.names.get(name)) else None
        return None

    def shortened(self, key: str) -> Meaning | None:
        """The start of a name, or a pet form of it: "jav", "gobbo"."""
        for start in dict.fromkeys((key, _PET_ENDINGS.sub("", key))):
            if len(start) < _SHORTEST_PART or not start.isalpha():
                continue
            found = [m for name, m in self._nouns.items() if name.startswith(start)]
            found = [m for m in found if m.role is Role.NAME] or found * (start == key)
            found = found or self._misheard(start)
            if found:
                names = (name for m in found if m.role is found[0].role for name in m.names)
                many = "all" * (found[0].role is Role.NAME and start != key and key.endswith("s"))
                return Meaning(found[0].role, many, tuple(dict.fromkeys(names)), weak=True)
        return None

    def _misheard(self, word: str) -> list[Meaning]:
        """A creature's name as it sounds: "redmain"."""
        names = ((key, m) for key, m in self._nouns.items() if m.role is Role.NAME)
        alike = (m for key, m in names if key[:4] == word[:4] and OSA.distance(key, word) <= 2)
        return list(alike) if len(word) >= _ANY_SLIP else []

    def lacked(self, key: str, words: str) -> Meaning | None:
        """A spell or some gear that the game has, and the creature has not."""
        if spell := _spells_of(self.creature.ruleset).get(key):
            return Meaning(Role.LACKED, "spell", (spell,), weak=" " not in spell)
        gear = known_gear(words, belongings.ruleset_of(self.creature))
        return Meaning(Role.LACKED, "gear") if gear and (gear.weapon or gear.entry) else None

    def choice(self, action: Action, words: str) -> str:
        """What the words choose of those that this action offers: a type, an amount, a beast."""
        listed = {fold(option): option for option in options_of(self.creature, [action])}
        if action.forms or action.name == "Wild Shape":  # "a bear" is the best that it knows
            listed = {fold(o.split()[-1]): o for o in reversed(listed.values())} | listed
        listed |= {
            key[:3]: option for key, option in listed.items() if option.title() in tuple(Ability)
        }
        open_ended = [f for f in hooked(self.creature, "option_named") if f.goes_with(action)]
        forms = {words, *(re.sub(*ending, words) for ending in _PLURALS)}
        named = (f.option_named(self.creature, form) for f in open_ended for form in sorted(forms))
        return listed.get(fold(words).removesuffix("damage")) or next(filter(None, named), "")

    @cached_property
    def riders(self) -> list[str]:
        """The options that are named by themselves, as a smite is and a type of damage is not."""
        creature, open_ended = self.creature, hooked(self.creature, "option_named")
        with_blows = options_of(creature, [action for action in self.held if action.is_strike])
        return [
            option
            for option in options_of(creature)
            if option in with_blows
            or not (option.islower() or any(f.option_named(creature, option) for f in open_ended))
        ]

    @cached_property
    def _nouns(self) -> Entries:
        own = {key: m for key, m in self.names.items() if m.names and key == fold(m.names[0])}
        return {key: m for key, m in (self.parts | own).items() if m.value != "all"}

    @cached_property
    def _spelt(self) -> list[str]:
        verbs = ("attack", "shoot", "disengage", "throw", "charge", "nearest", "closest", "strike")
        both = self.names | self.parts
        return [*(key for key, m in both.items() if m.role is not Role.PRICE), *verbs]

    def _whole_names(self) -> Entries:
        """Later entries win."""
        actions = [*self.doings, *self.surges, DELAY, WAIT]
        doings = _whole(Role.OPTION, self.riders) | _whole(Role.ACTION, actions)
        doings |= _whole(Role.OPTION, (name for name in self.riders if name in self._spells))
        vessels = (name for name in self.doings if name.endswith(("(flask)", "(vial)")))
        doings = _gathered(Role.ACTION, ((fold(n.partition("(")[0]), n) for n in vessels)) | doings
        breaths = tuple(name for name in self.doings if name.endswith(" Breath"))
        doings |= {"breath": Meaning(Role.ACTION, names=breaths)} if breaths else {}
        aliases: Entries = {}
        for names, line in vocabulary.ALIASES.items():
            if had := next(filter(None, (doings.get(fold(n)) for n in names.split(", "))), None):
                for key in vocabulary.phrases(line):
                    aliases[key] = had._replace(weak=key in vocabulary.SLIGHT_ALIASES)
        return {
            **_prices(repertoire.resources(self.creature, self.scene.rules)),
            **_weapon_kinds(self.creature, self.held),
            **self._item_names(),
            **({"land": Meaning(Role.MOVE, "land")} if self.creature.height else {}),
            **aliases,
            **{f"{fold(r)}mastery": Meaning(Role.OPTION, names=(r,)) for r in self.riders},
            **{key: meaning for key, meaning in doings.items() if key != "door"},
            **_finest(self.creature, self.held),
            **self._creature_names(),
        }

    def _creature_names(self) -> Entries:
        kinds = [(fold(naming.stem(other.name)), other.name) for other in self.known]
        groups = [(fold(g), c.name) for g, them in naming.groups(self.known).items() for c in them]
        groups += [(f"{kind}s", name) for kind, name in kinds if fold(name) != kind]
        me = Meaning(Role.NAME, names=(self.creature.name,))
        return {
            **_gathered(Role.NAME, kinds),
            **_gathered(Role.NAME, groups, "all"),
            **_whole(Role.NAME, (other.name for other in self.known)),
            **dict.fromkeys(("me", "myself", "self", "himself", "herself", "themself"), me),
        }

    def _parts_of_names(self) -> Entries:
        words = [(word, other.name) for other in self.living for word in _words_for(other)]
        for kinds, line in vocabulary.NICKNAMES.items():
            wanted = vocabulary.phrases(kinds)
            if those := [name for word, name in words if word in wanted]:
                words += product(vocabulary.phrases(line), those)
        me, named = self.creature, {word for word, _ in words}
        ridden = [other for other in self.living if other.ridden_by == me.id]
        for mount in ridden or riding.mounts_for(self.scene, me)[:1]:
            words += product(sorted(vocabulary.MOUNTS - named), [mount.name])
        plurals = [(fold(naming.plural(word)), name) for word, name in words]
        return {
            **_gathered(Role.OPTION, _shorthand(self.riders), weak=True),
            **_gathered(Role.ACTION, _shorthand(self.doings), weak=True),
            **_gathered(Role.NAME, _labels(self.living)),
            **_gathered(Role.NAME, plurals, "all"),
            **_gathered(Role.NAME, words),
        }

    def _item_names(self) -> Entries:
        """Each by its aliases, its spell and its kind: "my wand"."""
        entries = {g.entry.key: g.entry for _, g in belongings.carried(self.creature) if g.entry}
        pairs, healing = [], {}
        for name in self.items:
            action = self.action(name)
            assert action is not None
            entry = entries.get(action.item)
            titles = (entry.name, *entry.aliases) if entry else (name,)
            kind, _, rest = titles[0].partition(" of ")
            words = (*titles, *map(bare, titles), kind, rest and rest + kind, action.name)
            pairs += [(fold(word), name) for word in (*words, action.name + kind) if word]
            if kind == "Potion" and (heals := [p.healing for p in action.payloads if p.healing]):
                healing[name] = sum(map(mean, heals))
        found = _gathered(Role.ACTION, pairs)
        if healing:  # the least is the one that is meant, unless another is named
            least = Meaning(Role.ACTION, names=(min(sorted(healing), key=healing.__getitem__),))
            found |= dict.fromkeys(("potion", "healingpotion", "healthpotion"), least)
            found.setdefault("potionofhealing", least)
        return found


@lru_cache(maxsize=8)
def _spells_of(ruleset: Ruleset) -> dict[str, str]:
    return {fold(name): name for name in ruleset.offered(Spell)}


def _sound(key: str) -> str:
    """Its consonants, with those that sound alike as one."""
    plain = key.replace("ph", "f").replace("gh", "").translate(str.maketrans("cqz", "kks"))
    return re.sub(r"(.)\1+", r"\1", re.sub("[aeiouy]", "", plain))


def _whole(role: Role, names: Iterable[str]) -> Entries:
    return {fold(name): Meaning(role, names=(name,)) for name in names}


def _gathered(
    role: Role, pairs: Iterable[tuple[str, str]], value: str = "", weak: bool = False
) -> Entries:
    found: dict[str, dict[str, None]] = {}
    for key, name in pairs:
        found.setdefault(key, {})[name] = None
    return {key: Meaning(role, value, tuple(names), weak) for key, names in found.items()}


def _words_for(creature: Creature) -> Iterator[str]:
    """What anyone can see it to be. A monster that the GM has renamed keeps its kind a secret."""
    words = [fold(word) for word in re.split(r"[\s-]+", naming.stem(creature.name))]
    yield from (word for word in words if len(word) >= _SHORTEST_PART and word not in _SMALL_WORDS)
    yield from ("".join(words[start:]) for start in range(1, len(words) - 1))
    if creature.character is not None:
        yield from (fold(each.name) for each in (creature.true_form or creature.sheet).classes)
    if creature.sheet.type != "humanoid" and not creature.sheet.renamed_from:
        yield fold(creature.sheet.type)


def _labels(creatures: list[Creature]) -> Iterator[tuple[str, str]]:
    """A letter or two and a number: "sk1". A square that can be stood on comes first."""
    for creature in creatures:
        kind = naming.stem(creature.name)
        if number := creature.name.removeprefix(kind).strip():
            initials = "".join(word[0] for word in kind.split())
            labels = (fold(kind)[:1], fold(kind)[:2], fold(initials))
            yield from ((label + number, creature.name) for label in labels)


def _shorthand(names: list[str]) -> Iterator[tuple[str, str]]:
    """A word of each name, its initials, and its first word cut short: "spirit weapon"."""
    for name in names:
        if name.endswith(")") and name.partition(" (")[0] in names:
            continue  # another grip
        words = [fold(word) for word in re.split("[ /]", bare(name)) if word] or [fold(name)]
        if len(words) == 1:
            heads = (head for head in vocabulary.COMPOUNDS if words[0][:-1].startswith(head))
            yield from ((head[0] + words[0][len(head)], name) for head in heads)
            continue
        yield "".join(word[0] for word in words), name
        yield f"{words[-1]}of{words[0]}", name  # "a bolt of fire"
        yield from ((words[0][:cut] + words[-1], name) for cut in range(4, len(words[0])))
        for word in words:
            if len(word) >= _SHORTEST_PART and word not in _SMALL_WORDS:
                yield word, name
                yield re.sub(r"(?:(?<=n)n)?(?:ed|ing)$", "", word), name


def _weapon_kinds(creature: Creature, actions: list[Action]) -> Entries:
    """The best weapon of each kind. A crossbow is "my bow" only to one who has no other."""
    forms = {gear.name: gear.weapon.name for _, gear in belongings.carried(creature) if gear.weapon}
    found: Entries = {}
    usual = [a for a in actions if a.cost is Cost.ACTION and a.source is Source.WEAPON]
    usual = [a for a in usual if a.name in forms or not (a.uses or a.name.endswith(")"))]
    form = {a.name: fold(re.sub(r"\+\d+", "", forms.get(a.name, a.name))) for a in usual}
    usual.sort(key=lambda a: (form[a.name].endswith("crossbow"), -usual_damage(a), not a.item))
    for action in usual:
        kinds = [kind for kind in vocabulary.WEAPON_KINDS if form[action.name].endswith(kind)]
        if action.name in forms:  # "my longsword" and "my flame tongue", whatever else it is called
            kinds += (form[action.name], fold(bare(action.name)))
        for kind in kinds:
            found.setdefault(kind, Meaning(Role.ACTION, names=(action.name,)))
    for name, kind in form.items():
        if nickname := vocabulary.WEAPON_NICKNAMES.get(kind):
            found.setdefault(nickname, Meaning(Role.ACTION, names=(name,)))
    return found


def _finest(creature: Creature, actions: list[Action]) -> Entries:
    """Its magic weapons. Even "my halberd" is the Halberd +1, and the other is "my plain" one."""
    magic = {
        g.name for _, g in belongings.carried(creature) if g.weapon and g.name != g.weapon.name
    }
    fine = [a for a in actions if a.is_strike and (a.name in magic or _PLUS.search(a.name))]
    kinds = {fold(_PLUS.sub("", a.name)): Meaning(Role.ACTION, names=(a.name,)) for a in fine}
    kinds |= _weapon_kinds(creature, fine)
    plain = _whole(Role.ACTION, (a.name for a in actions if a.is_strike and a not in fine))
    forms = {kind: meaning for kind, meaning in kinds.items() if kind in plain}
    mundane = plain | _weapon_kinds(creature, actions)
    return {
        **forms,
        **{f"magic{kind}": Meaning(Role.LACKED, "gear", m.names) for kind, m in mundane.items()},
        **{word + kind: plain[kind] for word in vocabulary.PLAIN for kind in forms},
        **{word + kind: kinds[kind] for word in (*vocabulary.MAGIC, *"123") for kind in kinds},
    }


def _prices(pools: Iterable[str]) -> Entries:
    """The ways to name one: "spend a ki point", "channel divinity"."""
    held = {fold(pool).removesuffix("points") for pool in pools}
    stems = [stem for names in _CURRENCIES if held & names for stem in names]
    ways = product(vocabulary.SPENDING, ("", "a", "one", *"12345"), stems, ("", "point", "points"))
    return dict.fromkeys(map("".join, ways), Meaning(Role.PRICE))
