"""The grammar of a plain-word order: which names go with which deed, move or fallback."""

from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Any

from rules.grid import square
from rules.rounds import naming
from rules.rounds.orders.plain_words.tokenising import Token

ATTACKS = ("attack", "melee", "ranged", "shoot")
_COUNTED = ("level", "parry", "charges")  # a number follows each


class NotUnderstood(Exception):
    """The words are all known, but they do not add up to one order."""


@dataclass
class Clause:
    """One thing to do: "hit", "with my sword", "goblin 1"."""

    verb: str = ""
    action: str = ""
    targets: list[str] = field(default_factory=list)
    off_hand: bool = False
    last_list_item: int = 0  # where the targets after its latest "and" begin


class Sentence:
    def __init__(self, tokens: list[Token], names: Collection[str]) -> None:
        """`names` are those of the living creatures that the speaker knows of."""
        self.clauses: list[Clause] = []
        self.way = ""
        self.places: list[str] = []
        self.fallback: list[str] = []
        self.using: list[str] = []
        self.fields: dict[str, Any] = {}  # of the Draft
        self.again = False
        self._names = names
        self._expecting = "target"  # or a place or a fallback
        self._previous = Token("keyword", "and")
        self._latest: list[str] = []  # the list that took the last name
        for token in tokens:
            self._take(token)
            self._previous = token
        self.clauses = [clause for clause in self.clauses if clause != Clause()] or (
            [Clause("attack")] if self.using else []
        )

    def _take(self, token: Token) -> None:
        match token.kind:
            case "action":
                self._action(token.value)
            case "option":
                self.using.append(token.value)
                self._clause(fresh=self._after_and)  # "rage, and smite the orc"
            case "keyword":
                self._keyword(*token.value.partition(" ")[::2])
            case "number":
                self._number(int(token.value))
            case _:
                self._name(token)

    @property
    def _after_and(self) -> bool:
        return self._previous.value == "and"

    def _clause(self, fresh: bool) -> Clause:
        if fresh or not self.clauses:
            self.clauses.append(Clause())
        return self.clauses[-1]

    def _action(self, name: str) -> None:
        if self._expecting == "fallback" and not (
            self._after_and and self._latest is self.fallback
        ):
            if name in ("Dash", "Dodge"):
                self.fallback.append(name.lower())
            elif all(clause.action != name for clause in self.clauses):
                raise NotUnderstood  # a fallback is another target, and never another action
            return
        clause = self._clause(self._after_and)
        if clause.action:  # "goblin 1 with my sword and goblin 2 with my axe"
            cut = clause.last_list_item or len(clause.targets)
            self.clauses.append(Clause(targets=clause.targets[cut:]))
            del clause.targets[cut:]
        self.clauses[-1].action, self._expecting = name, "target"

    def _verb(self, verb: str) -> None:
        if self._expecting == "fallback" and verb in ATTACKS:
            if verb != "attack" and all(clause.verb != verb for clause in self.clauses):
                raise NotUnderstood
            return
        busy = bool(self.clauses and self.clauses[-1].targets and self.clauses[-1].action)
        clause = self._clause(self._after_and or busy)
        clause.verb = verb if clause.verb in ("", "attack") else clause.verb
        self._expecting = "target"

    def _off_hand(self) -> None:
        """It may lead its weapon or follow it: "off-hand dagger", "dagger in my off hand"."""
        if not self.clauses:
            raise NotUnderstood
        self._clause(fresh=self._after_and or len(self.clauses) == 1).off_hand = True

    def _move(self, way: str) -> None:
        if self.places and self.way == "to":
            raise NotUnderstood  # an order has one move
        if not self.way and any(c.action != "Dash" and c != Clause() for c in self.clauses):
            self.fields["first"] = "act"
        if self.way in ("", "to") or way.startswith("back"):
            self.way = way
        self._expecting = "place"

    def _keyword(self, role: str, value: str) -> None:
        if role == "verb":
            self._verb(value)
        elif role == "way":
            self._move(value)
        elif role == "fallback" and value:
            self.fallback.append(value)
        elif role == "fallback":
            self._expecting = role
        elif role == "or" and self._expecting == "target":
            self._expecting = "fallback"
        elif role == "using":
            self.using.append(value)
        elif role == "any":
            self.fallback.append("any")
        elif role == "offhand":
            self._off_hand()
        elif role == "again":
            self.again = True
        elif role in _COUNTED:
            self.fields.setdefault(role, 1)
        elif role not in ("and", "or", "article"):
            self.fields[role] = value or True

    def _name(self, token: Token) -> None:
        name = token.value
        if self._previous.value in ("any", "article") and token.kind == "creature":
            if self._previous.value == "any":
                self.fallback.pop()  # "the nearest goblin" is a goblin, and not just anyone
            if sum(naming.stem(other) == name for other in self._names) > 1:
                name = naming.plural(name)
        if self._expecting == "place" and self.places and square(self.places[0]):
            self._expecting = "target"  # "move to D4 to flank the orc"
        if token.kind == "square" and self._previous.kind == "creature":
            self._latest.pop()  # "the goblin at F4"
        if self._expecting == "place":
            if self.places and token.kind == "square":
                raise NotUnderstood
            self._latest = self.places
        elif self._expecting == "fallback":
            self._latest = self.fallback
        else:
            clause = self._clause(fresh=False)
            if self._after_and:
                clause.last_list_item = len(clause.targets)
            self._latest = clause.targets
        self._latest.append(name)

    def _number(self, number: int) -> None:
        """A level, a count of parries or charges, or the end of a name: "goblins 1 and 2"."""
        if self._previous.value in _COUNTED:
            self.fields[self._previous.value] = number
            return
        last = self._latest[-1] if self._latest else ""
        for name in self._names:
            kind = naming.stem(name)
            if name == f"{kind} {number}" and naming.stem(last) in (kind, naming.plural(kind)):
                if last not in self._names:
                    self._latest.pop()
                self._latest.append(name)
                return
        raise NotUnderstood
