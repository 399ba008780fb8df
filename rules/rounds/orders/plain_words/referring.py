"""Descriptions of creatures: "gob 2", "the big one", "whoever hit me", "the one next to Bo"."""

import re
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace

from rules.grid import Space, distance, square
from rules.mechanics import flight, geometry
from rules.mechanics.catalogue import has
from rules.mechanics.scene import Scene
from rules.mechanics.states import is_dead, is_defeated
from rules.mechanics.status import max_hp
from rules.model import CONDITIONS, Creature, Size
from rules.names import fold
from rules.rounds import naming
from rules.rounds.orders.plain_words.lexicon import Lexicon
from rules.rounds.orders.plain_words.tokens import UNREAD, Role, Token
from rules.rounds.orders.plain_words.vocabulary import COMPASS, SHOTS, phrases

Test = Callable[[list[Creature]], list[Creature]]

_LINKS = phrases(
    "that, what, who, which, that's, who's, is, are, has, was, just, currently, still, right"
)
_LINKS |= phrases("standing, the, looks, already, keeps")
_BESIDE = phrases("on, fighting, engaging, engaged, threatening, menacing, flanking, facing, with")
_BESIDE |= phrases("grappling, holding, closest, nearest, harassing, bothering, blocking, over")
_ANY = phrases("any, whichever, whatever")
_INHUMAN = re.compile(
    "goblin|orc|kobold|gnoll|bugbear|lizard|sahuagin|merfolk|grimlock|drow|duergar", re.I
)
_THEN = phrases("last round, last turn, last time, earlier")
_FAR_BACK = phrases("back, rear, distance")
_ROBED = phrases("robe, robes, robed, hood, hooded, staff, chanting, casting, spells")
_STATES = {"marked": "huntersmark", "hexed": "hex", "cursed": "hex", "sleeping": "unconscious"}
_STATES |= {"asleep": "unconscious", "held": "paralyzed", "glowing": "faeriefire"}
_STATES |= {"entangled": "restrained", "webbed": "restrained", "stuck": "restrained"}
_STATES |= {"prone": "prone"}
_AWAKE = phrases("awake, conscious")
_MOST_ADJECTIVES = 3
_DEEPEST = 2  # descriptions within descriptions
_SIZES = list(Size)


@dataclass(frozen=True)
class Reference:
    """Which side is meant depends on what is done, so the choosing waits for that."""

    pool: tuple[Creature, ...]
    tests: tuple[Test, ...] = ()
    many: str = "one"  # or "any", "all", or "each" if they are listed
    named: bool = True  # by name or kind, and not as "the one"
    vague: bool = False  # part of the description was not understood
    nearest: bool = False  # of all the enemies
    share: int = 1  # so many of the darts or rays

    def fitting(
        self, me: Creature, hostile: bool | None, but: Collection[int] = ()
    ) -> list[Creature]:
        pool = [c for c in self.pool if c.id not in but] or list(self.pool) * self.named
        pool = [c for c in pool if not is_dead(c)] or pool
        suited = [c for c in pool if hostile is None or (c.side != me.side) == hostile]
        pool = suited or pool * self.named
        if hostile:
            pool = [c for c in pool if not is_defeated(c)] or pool
        left = pool
        for test in self.tests:  # "the archer who shot me" did that, even if it is no great archer
            left = test(left) or (test(pool) if left is not pool else [])
        return left


def join_references(lexicon: Lexicon, tokens: list[Token]) -> list[Token]:
    """The tokens, with each description as one."""
    reader, joined, at = _Descriptions(lexicon, tokens), list[Token](), 0
    while at < len(tokens):
        if found := reader.read(at):
            end, reference = found
            last = tokens[end - 1]
            key = "".join(token.key for token in tokens[at:end])
            whole = Token(Role.REFERENCE, key, tokens[at].start, last.end, ending=last.ending)
            joined.append(replace(whole, reference=reference, weak=last.weak))
            at = end
        else:
            stray = tokens[at].role in (Role.NAME, Role.SOMEONE, Role.TRAIT)
            role = Role.WORD if tokens[at].role is Role.NAME else Role.COLOUR
            joined.append(replace(tokens[at], role=role) if stray else tokens[at])
            at += 1
    return joined


def attackers(scene: Scene, victims: Collection[int], hit: bool = False) -> list[int]:
    """Those whose last attack, as the table heard it, was on one of these."""
    swings = scene.fight.recap.swings if scene.fight.recap else ()
    return [s.actor for s in swings if s.target in victims and (s.hit or not hit)]


class _Descriptions:
    def __init__(self, lexicon: Lexicon, tokens: list[Token]) -> None:
        self.scene, self.me, self.living = lexicon.scene, lexicon.creature, lexicon.living
        self.by_name = {other.name: other for other in lexicon.known}
        self.tokens = tokens

    def __getitem__(self, at: int) -> Token:
        return self.tokens[at] if 0 <= at < len(self.tokens) else Token(Role.STOP, "", 0, 0)

    def read(self, start: int, depth: int = 0) -> tuple[int, Reference] | None:
        """A determiner, adjectives, a head, and then what narrows it. With where it ends."""
        det = self[start] if self[start].role is Role.DET or self[start].key in _ANY else None
        if det and det.key in _ANY and not self._is_a_kind(self[start + 1]):
            det = None
        follows = self[start - 1].role in (Role.NAME, Role.SOMEONE) or self[start - 1].key == "one"
        if det and follows and det.key in ("that", "who", "which"):
            return None
        first = at = start + bool(det)
        while at - first < _MOST_ADJECTIVES and self._is_adjective(at, bool(det)):
            at += 1
        head = self._head(at, det, described=at > first)
        while head is None and at > first:  # "the nearest", "the wounded"
            at -= 1
            alone = self[at].key.endswith("est") or (det and self[at].value != "other")
            if (
                alone
                and self[at].role is Role.TRAIT
                and self[at + 1].role not in (*UNREAD, Role.ACTION)
            ):
                head = at + 1, self._someone(self[at].value)
        if head is None:
            return None
        end, found = head
        for adjective in self.tokens[first:at]:
            found = self._described(found, adjective)
        if det and found.many == "one" and det.value != "the":
            found = replace(
                found, many={"a": "any", "each": "each", "my": "one"}.get(det.value, "any")
            )
        elif det and det.value == "each":
            found = replace(found, many="each")
        while self[end - 1].ending != "'s" and depth < _DEEPEST and (det or len(found.pool) > 1):
            if not (narrowed := self._narrowed(end, found, depth)):
                break
            end, found = narrowed
            end += self[end].key in _THEN  # "that hit me last round"
        unread = self[end].key in ("who", "which", "whose", "thats", "whos") and len(found.pool) > 1
        return end, replace(found, vague=found.vague or unread)

    def _is_a_kind(self, token: Token) -> bool:
        """As in "whatever orc is near", and not in "whatever Ana is fighting"."""
        if token.role is Role.NAME:
            return len(token.names) > 1 or self.by_name[token.names[0]].side != self.me.side
        return token.role is Role.SOMEONE or token.key == "one"

    def _is_adjective(self, at: int, after_det: bool) -> bool:
        token, following = self[at], self[at + 1]
        if token.role is Role.TRAIT or self._state(token.key):
            return True
        if token.role is Role.NAME:  # "the goblin archer", "the giant spider"
            return (
                token.key not in map(fold, token.names)
                and following.role is Role.SOMEONE
                and following.value not in ("all", "any")
            )
        if token.role is Role.ORDINAL:
            return following.role in (Role.NAME, Role.SOMEONE) and (
                after_det or len(following.names) > 1
            )
        if token.role is Role.NUMBER:  # "the two orcs"
            return after_det and token.key != "one" and self[at - 1].key == "the"
        participle = token.ending in ("ing", "ed") and following.key == "one"
        return after_det and (
            token.role in (Role.WORD, Role.COLOUR) or participle or token.key in COMPASS
        )

    def _head(self, at: int, det: Token | None, described: bool) -> tuple[int, Reference] | None:
        token = self[at]
        if token.role is Role.NAME:
            pool = tuple(self.by_name[name] for name in token.names)
            return self._numbered(at + 1, Reference(pool, many=token.value or "one"))
        if token.role is Role.SOMEONE:
            bare = token.value in ("any", "all", "friends")
            if token.value == "all" and not det and token.key in ("guys", "ones", "pack", "group"):
                return None
            return (at + 1, self._someone(token.value)) if det or described or bare else None
        if token.key == "one" and (described or (det and (det.value == "the" or det.key in _ANY))):
            return at + 1, self._someone("one")
        return None

    def _numbered(self, at: int, found: Reference) -> tuple[int, Reference] | None:
        """Those of a kind, by their numbers: "goblins 1, 2 and 4"."""
        numbered = {c.name.removeprefix(naming.stem(c.name)).strip(): c for c in found.pool}
        if len(found.pool) == 1 and self[at - 1].key[-1:].isdigit():  # "goblin 1 and 2"
            kind = naming.stem(found.pool[0].name)
            same = (c for c in self.by_name.values() if naming.stem(c.name) == kind)
            numbered, chosen = {c.name.removeprefix(kind).strip(): c for c in same}, [*found.pool]
        else:
            at += self[at].key in ("number", "no") and self[at + 1].role is Role.NUMBER
            if self[at].role is not Role.NUMBER or not any(numbered) or self._is_count(at):
                return at, found
            if self[at].value not in numbered:
                return None
            chosen, at = [numbered[self[at].value]], at + 1
        while True:
            step = 0
            while self[at + step].role in (Role.AND, Role.COMMA) and step < _DEEPEST:
                step += 1
            number = self[at + step]
            shares = self[at + step + 1].role is Role.PREP and self[at + step + 1].value == "at"
            if number.role is not Role.NUMBER or number.value not in numbered:
                break
            shares &= self[at + step + 2].role is not Role.ACTION
            shares |= self[at + step + 1].role is Role.NAME
            if shares or self._is_count(at + step) or self[at + step + 1].key in SHOTS:
                break
            chosen.append(numbered[number.value])
            at += step + 1
        return at, Reference(tuple(chosen), many="each" if len(chosen) > 1 else "one")

    def _is_count(self, at: int) -> bool:
        return self[at + 1].key in ("times", "feet", "ft", "hp", "charges", "squares")

    def _someone(self, kind: str) -> Reference:
        if kind in ("friend", "friends"):
            pool = tuple(c for c in self.living if c.side == self.me.side)
            if kind == "friends":
                return Reference(pool, many="all")
            return Reference(tuple(c for c in pool if c.id != self.me.id))
        anyone = Reference(tuple(self.living), named=False)
        if kind in ("one", "any", "all"):
            return replace(anyone, many=kind)
        return self._with_trait(anyone, kind)

    def _described(self, found: Reference, word: Token) -> Reference:
        if word.role is Role.TRAIT:
            return self._with_trait(found, word.value)
        if word.role is Role.NAME:
            return replace(
                found, pool=tuple(c for c in found.pool if c.name in word.names), named=True
            )
        if word.role is Role.ORDINAL:
            nth = [c for c in found.pool if c.name.endswith(f" {word.value}")]
            return replace(found, pool=tuple(nth), many="one") if nth and found.named else found
        if state := self._state(word.key) or _STATES.get(word.key):  # though no one is in it
            return _and(found, lambda pool: [c for c in pool if _is_under(c, state)])
        if word.role is Role.NUMBER:
            return found
        if word.key in _AWAKE:
            return _and(found, lambda pool: [c for c in pool if not _is_under(c, "unconscious")])
        if word.key == "last" and found.named:
            return _and(found, lambda pool: pool[-1:])
        if word.key in _ROBED or word.key == "little":
            return self._with_trait(found, "small" if word.key == "little" else "caster")
        if way := COMPASS.get(word.key.removesuffix("most").removesuffix("ern")):
            return _most(found, lambda c: c.space.x * way[0] + c.space.y * way[1] if c.space else 0)
        return replace(found, vague=found.vague or not (found.named or found.tests))

    def _state(self, key: str) -> str:
        state = _STATES.get(key, key)
        shown = key in _STATES or key.endswith("ed")
        return state if shown and any(_is_under(c, state) for c in self.living) else ""

    def _with_trait(self, found: Reference, trait: str) -> Reference:
        me, scene = self.me, self.scene
        if trait == "near" and not found.named and not found.tests:
            return replace(found, many="any", nearest=True)  # the round knows best who that will be
        if trait == "other":
            last = _last_targets(me)
            return _and(found, lambda pool: [c for c in pool if c.id not in last])
        if trait == "flying":  # if none is in the air, one that could be
            return _and(
                found, lambda pool: [c for c in pool if c.height] or [*filter(flight.flies, pool)]
            )
        if trait in _IS:
            return _and(found, lambda pool: [c for c in pool if _IS[trait](c)])
        measures: dict[str, Callable[[Creature], float]] = {
            "big": lambda c: _SIZES.index(c.sheet.size),
            "small": lambda c: -_SIZES.index(c.sheet.size),
            "hurt": lambda c: _wounds(c, me),
            "fresh": lambda c: -_wounds(c, me),
            "strong": lambda c: _SIZES.index(c.sheet.size),
            "leader": _rank,
            "archer": _archery,
            "near": lambda c: -geometry.distance(scene, me, c) if c.id != me.id else -1e9,
            "far": lambda c: geometry.distance(scene, me, c),
        }
        narrowed = _most(found, measures[trait])
        return replace(narrowed, many="any") if trait == "near" else narrowed

    def _narrowed(self, at: int, found: Reference, depth: int) -> tuple[int, Reference] | None:
        """By what follows its head: "at F4", "that bit me", "who is lowest", "Ana is fighting"."""
        start = at
        picked = self[at].key == "thats" or found.many == "any"
        if found.named and self[at].role is Role.BE and not picked:
            return None  # "the orc is next to me" says something of it, and picks no one out
        while (
            self[at].key in _LINKS and at - start < _MOST_ADJECTIVES and not self.read(at, _DEEPEST)
        ):
            at += 1
        word, linked = self[at], at > start or not found.named
        if word.role is Role.PREP and self[at + 1].role is Role.SQUARE and word.key != "to":
            point = square(self[at + 1].key)
            feet = 5 * (word.value == "near")
            there = [
                c
                for c in found.pool
                if c.space and point and distance(c.space, Space(*point)) <= feet
            ]
            return (at + 2, replace(found, pool=tuple(there), many="one")) if there else None
        noun = at + 1 + (self[at + 1].role is Role.DET)
        if word.key in ("in", "at", "with") and (narrowed := self._by_looks(noun, found)):
            return narrowed
        if word.key == "of" and not found.named and (whole := self.read(at + 1, depth + 1)):
            return whole[0], replace(
                found, pool=whole[1].pool, named=True
            )  # "the bigger of the orcs"
        if word.key == "on" and self[at + 2].key in ("floor", "ground") and len(found.pool) > 1:
            return at + 3, self._described(found, replace(word, key="prone"))
        if word.key == "on" and self[at + 2].key in COMPASS:
            return at + 3, self._described(found, self[at + 2])
        joined = (
            self[at + 1].key in ("to", "with", "at", "on", "from") and word.role is not Role.PREP
        )
        if other := self.read(at + 1 + joined, depth + 1):
            whom = other[1].fitting(self.me, None)
            if test := self._relation(word, whom, linked, found):
                return other[0], _and(found, test)
        if at > start and self[at - 1].key == "standing" and word.role is not Role.PREP:
            return at, _and(found, lambda pool: [c for c in pool if not _is_under(c, "prone")])
        if linked and (narrowed := self._by_state(at, found)):
            return narrowed
        return self._by_anothers_deed(at, found) if len(found.pool) > 1 else None

    def _by_state(self, at: int, found: Reference) -> tuple[int, Reference] | None:
        word = self[at]
        if word.key == "hurt" and self[at + 1].role is Role.PRONOUN:  # "whoever hurt him"
            hurt_me = attackers(self.scene, [self.me.id], hit=True)
            return at + 2, _and(found, lambda pool: [c for c in pool if c.id in hurt_me])
        if word.role is Role.TRAIT or word.key in _AWAKE or self._state(word.key):
            return at + 1, self._described(found, word)
        trait = {"down": "down", "low": "hurt", "closer": "near"}.get(word.key)
        return (at + 1, self._with_trait(found, trait)) if trait else None

    def _by_looks(self, at: int, found: Reference) -> tuple[int, Reference] | None:
        key = self[at].key
        if key in _FAR_BACK:
            return at + 1, replace(self._with_trait(found, "far"), many="one")
        if key == "front" or self[at].role is Role.TRAIT:
            return at + 1, self._with_trait(found, self[at].value or "near")
        if key in ("room", "sight", "range", "reach", "melee"):
            return at + 1, found
        if found.named or self[at - 1].key == "my":
            return None  # "the goblin with the axe" may be how it is hit
        if key in _ROBED:
            return at + 1, self._with_trait(found, "caster")
        armed = [c for c in found.pool if any(fold(a.name).endswith(key) for a in c.sheet.actions)]
        return (at + 1, replace(found, pool=tuple(armed), many="one")) if key and armed else None

    def _relation(
        self, word: Token, whom: list[Creature], linked: bool, of: Reference
    ) -> Test | None:
        scene, ids = self.scene, [c.id for c in whom]

        def gap(creature: Creature) -> int:
            return min((geometry.distance(scene, creature, c) for c in whom), default=0)

        def nearest(pool: list[Creature]) -> list[Creature]:
            return _best([c for c in pool if c.id not in ids], lambda c: -gap(c))

        def assailants(pool: list[Creature]) -> list[Creature]:
            hit, tried = attackers(scene, ids, hit=True), attackers(scene, ids)
            found = [c for c in pool if c.id in hit] or [c for c in pool if c.id in tried]
            if word.ending == "ing":
                return [c for c in found if gap(c) <= geometry.ENGAGED] or found or nearest(pool)
            return found

        if word.role is Role.TRAIT and word.value == "far":
            return lambda pool: _best(pool, gap)
        if word.key in ("on", "with", "over") and of.named and not (linked or len(of.pool) > 1):
            return None
        if word.key in _BESIDE or (word.role is Role.PREP and word.value == "near"):
            return nearest
        harms = word.role in (Role.VERB, Role.ACTION, Role.WORD, Role.COLOUR) or word.key == "hurt"
        if harms and not word.key.endswith("s") and (linked or word.key.endswith("ing")):
            return assailants
        return None

    def _by_anothers_deed(self, at: int, found: Reference) -> tuple[int, Reference] | None:
        if self[at].key in ("i", "im", "ive", "iam"):
            doers = [self.me]
        elif self[at].role is Role.NAME and len(self[at].names) == 1:
            doers = [self.by_name[self[at].names[0]]]
        else:
            return None
        start, at = at, at + 1
        while self[at].key in _LINKS or self[at].key == "can":
            at += 1
        deed = self[at]
        if deed.key in ("reach", "see", "getto"):
            return at + 1, found
        if state := self._state(deed.key):
            return at + 1, _and(found, lambda pool: [c for c in pool if _is_under(c, state)])
        done = deed.ending in ("ed", "ing") or (
            deed.key == "hit" and self[at + 1].role is not Role.DET
        )
        if deed.role not in (Role.VERB, Role.ACTION) or not done or at - start > _MOST_ADJECTIVES:
            return None
        swings = self.scene.fight.recap.swings if self.scene.fight.recap else ()
        struck = [swing.target for swing in swings if swing.actor == doers[0].id]

        def victims(pool: list[Creature]) -> list[Creature]:
            beside = [
                c for c in pool if geometry.distance(self.scene, doers[0], c) <= geometry.ENGAGED
            ]
            return [c for c in pool if c.id in struck] or beside

        return at + 1, _and(found, victims)


def _and(found: Reference, test: Test) -> Reference:
    many = "one" if found.many == "any" else found.many
    return replace(found, tests=(*found.tests, test), many=many)


def _most(found: Reference, measure: Callable[[Creature], float]) -> Reference:
    return _and(found, lambda pool: _best(pool, measure))


def _best(pool: Sequence[Creature], measure: Callable[[Creature], float]) -> list[Creature]:
    most = max(map(measure, pool), default=0)
    return [creature for creature in pool if measure(creature) == most]


def _wounds(creature: Creature, me: Creature) -> float:
    """A friend's are known exactly, and an enemy's only as the board words them."""
    left = max(creature.hp, 0) / max(max_hp(creature), 1)
    if creature.side == me.side:
        return 1 - left
    return sum((left < 1, left <= 1 / 2, left <= 1 / 4))


def _rank(creature: Creature) -> float:
    """Who looks to be in charge: one with a title or a name, or else a caster."""
    titles = ("captain", "chief", "boss", "lord", "king", "queen", "leader", "knight", "veteran")
    titled = any(title in creature.name.lower() for title in titles)
    alone = naming.stem(creature.name) == creature.name
    has_a_name = alone and bool(creature.sheet.renamed_from)
    return 4 * titled + 2 * (has_a_name or _IS["caster"](creature)) + alone


def _archery(creature: Creature) -> float:
    """What it is seen to carry: a longbow says more than a crossbow, and that more than a rock."""
    names = " ".join(a.name.lower() for a in creature.sheet.actions if a.is_ranged_weapon)
    return sum(word in names for word in ("longbow", "bow")) + (
        "bow" in names and "cross" not in names
    )


def _is_under(creature: Creature, state: str) -> bool:
    if state in CONDITIONS:  # which another effect may bring with it, as sleep does
        return has(creature, state)
    return any(fold(effect.name) in (state, f"{state}ed") for effect in creature.effects)


def _last_targets(me: Creature) -> set[int]:
    order = me.order or me.turn.order
    return {key for deed in order.deeds for key in deed.targets} if order else set()


# A monster that the GM has renamed may be in disguise, so its sheet is not asked.
_IS: dict[str, Callable[[Creature], bool]] = {
    "caster": lambda c: bool(c.sheet.spellcasting) and not c.sheet.renamed_from,
    "human": lambda c: c.sheet.type == "humanoid" and not _INHUMAN.search(c.name),
    "down": lambda c: c.hp <= 0 or _is_under(c, "unconscious"),
}
