"""An entry while it is being read, and what the next words would refer to."""

import pickle
from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Any, Literal, NamedTuple

from rules.packs.triggers import Cause

Table = dict[str, Any]  # of a pack, as plain data

#: Nobody else has a part in these, so "it" can only be whoever they befall.
ALONE = {
    Cause.TURN_STARTS, Cause.TURN_ENDS, Cause.WOULD_DROP, Cause.DIES, Cause.JOINS, Cause.ENDS,
    Cause.RESTS, Cause.LONG_RESTS, Cause.ROLLS, Cause.FAILS,
}  # fmt: skip


class Misfit(Exception):
    """The words are known, but make no sense where they stand, or none that a pack can hold."""


def need(fact: object) -> None:
    if not fact:
        raise Misfit


class Person(Enum):
    YOU = auto()
    IT = auto()
    ATTACKER = auto()
    THING = auto()  # the subject of a clause that was not read


class Left(NamedTuple):
    """A part of a sentence that is left to the GM."""

    span: tuple[int, int]
    branch: str = ""
    aims: bool = False  # it comes ahead of the rule


@dataclass(eq=False)
class Holder:
    """The entry, or a condition of its own."""

    fields: Table = field(default_factory=dict)
    modifiers: list[Table] = field(default_factory=list)
    moments: list["Moment"] = field(default_factory=list)


@dataclass(eq=False)
class Status:
    """A condition that is given: one that has a name already, or else one of the entry's own."""

    given: Table = field(default_factory=dict)
    own: Holder = field(default_factory=Holder)
    timed: bool = False
    yours: bool = False  # it is given to the entry's bearer
    called: str = ""  # by the text, as in "is cursed"
    written: str = ""  # the sentence that gave it

    def last(self, timing: Table) -> None:
        self.given |= timing
        self.timed = True


@dataclass(eq=False)
class Landing:
    """An outcome."""

    fields: Table = field(default_factory=dict)
    statuses: list[Status] = field(default_factory=list)

    @property
    def is_empty(self) -> bool:
        return not self.statuses and self.fields.keys() <= {"to", "only", "save", "dc", "half"}


@dataclass(eq=False)
class Moment:
    """When outcomes land: as a spell is cast, in its lasting area, on an action or a trigger."""

    kind: Literal["spell", "zone", "action", "trigger"]
    fields: Table = field(default_factory=dict)
    actor: Person = Person.YOU
    landings: list[Landing] = field(default_factory=list)
    only: Table = field(default_factory=dict)  # whom it can affect
    timing: Table | None = None  # of whatever it starts, unless that has its own
    optional: bool = False
    by_choice: bool = False  # its damage is of the type that its spell was cast with
    reach: int = 0  # the range of the spell that gives it
    die: str = ""  # that it rolls, for a later sentence to use
    price: int = 0  # of the entry's uses
    said: list[str] = field(default_factory=list)  # the sentences that were read into it
    unread: list[str] = field(default_factory=list)
    failing: set[str] = field(default_factory=set)  # those of them that a failed save brings
    notes: list[str] = field(default_factory=list)

    @property
    def has_landed(self) -> bool:
        return any(not landing.is_empty for landing in self.landings)

    @property
    def saving(self) -> Landing | None:
        """Its latest outcome that has a save."""
        return next((each for each in self.landings[::-1] if "save" in each.fields), None)


@dataclass
class Scope:
    """What holds only until the end of a sentence."""

    subject: Person | None = None
    opens: bool = False  # a paragraph
    heading: str = ""
    branch: Literal["", "hit", "failure", "success", "severe"] = ""
    timing: Table | None = None  # said before what it times
    when: Table = field(default_factory=dict)  # said before what it limits
    only: Table | None = None
    state: Status | None = None  # as in "While cursed, …"
    aura: int = 0  # how near allies must be to share its modifiers
    once: bool = False
    optional: bool = False
    reaction: bool = False
    hurts: bool = False
    counted: bool = False  # it has spoken of uses or charges
    price: int = 0  # in charges
    pool: str = ""  # the class's counter that pays that, if not the entry's own
    priced: bool = False  # it has said how often the latest moment can be used
    upcast: bool = False  # it has begun to say what a higher slot does
    opened: list[Moment] = field(default_factory=list)
    given: list[Status] = field(default_factory=list)
    hosts: list[Status] = field(default_factory=list)  # given so as to hold a trigger
    modifiers: list[Table] = field(default_factory=list)
    clause: int = 0  # how many of those came before the latest subject
    landed: list[Landing] = field(default_factory=list)
    asides: list[str] = field(default_factory=list)  # words that only the GM can see to
    left: list[Left] = field(default_factory=list)


@dataclass
class Draft:
    kind: str
    title: str
    entry: Holder
    conditions: frozenset[str]  # that the text may name
    spells: dict[str, str] = field(default_factory=dict)  # likewise: titles, by their folded names
    previous: str = ""  # the words of the last sentence
    third_person: bool = False  # its bearer is "it"
    casting: Moment | None = None
    zone: Moment | None = None
    moment: Moment | None = None  # the one that is being described
    statuses: list[Status] = field(default_factory=list)  # what "the effect" refers to
    failing: bool = False  # the last sentence told what a failed save does
    resaved: bool = False  # a save is made again, which "on a failure" may now be about
    listing: bool = False  # the benefits of `moment` are being listed
    lost: bool = False  # what follows may hang on a sentence that was not read
    astray: bool = False  # even "on a hit" may, as that had a roll or a moment of its own
    barred: bool = False  # what follows is a list of options, or a table
    unread: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    assumed: list[str] = field(default_factory=list)
    pictures: list[str] = field(default_factory=list)  # sentences that were taken for flavour
    now: Scope = field(default_factory=Scope)

    def copy(self) -> "Draft":
        """Several times as fast as `deepcopy`, and each way of reading a sentence needs one."""
        copy: Draft = pickle.loads(pickle.dumps(self))
        return copy

    @property
    def lasts(self) -> bool:
        """It is a spell with a duration."""
        return bool(self.entry.fields.get("duration", "instant") != "instant")

    @property
    def here(self) -> Moment:
        if self.moment is None or self.lost:
            raise Misfit
        return self.moment

    def resumed(self) -> Moment:
        """The moment in hand, for words that can only be about its roll."""
        self.lost &= self.astray
        return self.here

    @property
    def subject(self) -> Person:
        """In shorthand, which has none, it is whoever is the likeliest."""
        if self.now.subject:
            return self.now.subject
        if self.moment is None:
            return Person.YOU
        aimed = self.moment.fields.get("range", "self") != "self" or "area" in self.moment.fields
        against = self.moment.saving or self.moment.fields.get("on") is Cause.HITS
        return Person.IT if aimed or against else self.moment.actor

    @property
    def is_about_bearer(self) -> bool:
        return self.subject is Person.YOU or (self.third_person and self.subject is Person.IT)

    def moments(self, holder: Holder | None = None) -> Iterator[Moment]:
        """All, however deep in the entry's own conditions."""
        first = [] if holder else [each for each in (self.casting, self.zone) if each]
        for moment in (*first, *(holder or self.entry).moments):
            yield moment
            for landing in moment.landings:
                for status in landing.statuses:
                    yield from self.moments(status.own)

    def assume(self, sentence: str) -> None:
        if sentence not in self.assumed:
            self.assumed.append(sentence)

    def open(self, moment: Moment, holder: Holder) -> Moment:
        need(not self.lost or (self.now.opens and self.kind != "spell"))
        if self.now.heading and moment.kind == "action":
            moment.fields["name"] = self.now.heading
        holder.moments.append(moment)
        self.now.opened.append(moment)
        self.moment, self.lost, self.astray = moment, False, False
        return moment

    def acting(self) -> Moment:
        """The moment in hand. What is simply done, with no word of when, takes an action."""
        if self.moment is None and self.kind in ("feature", "item") and not self.unread:
            self.assume("It takes an action.")
            self.open(Moment("action"), self.entry)
        return self.here

    def landing(self, *, fresh: bool = False) -> Landing:
        """The outcome for the subject."""
        moment, now = self.here, self.now
        need(now.branch != "success" and self.subject is not Person.THING)
        wanted: Table = {"to": "self"} if self._is_actor(moment) else {}
        only = {} if wanted else moment.only | (now.only or {})
        wanted |= {"only": only} if only else {}
        alike = [
            each
            for each in moment.landings
            if all(each.fields.get(key) == wanted.get(key) for key in ("to", "only"))
        ]
        saving = moment.saving
        if not fresh and saving and saving not in alike:
            # An outcome of its own would land whatever the save came to.
            need(not now.branch and "to" in wanted and not any(e is saving for e in now.landed))
        if "to" in wanted and moment.fields.get("attack"):
            need(now.branch == "hit")
        if not alike or (fresh and (not alike[-1].is_empty or "save" in alike[-1].fields)):
            alike.append(Landing(wanted))
            moment.landings.append(alike[-1])
        if not fresh:
            now.landed.append(alike[-1])
        return alike[-1]

    def _is_actor(self, moment: Moment) -> bool:
        subject, cause = self.subject, moment.fields.get("on")
        if moment.kind != "trigger":
            need(subject is not Person.ATTACKER)
            return subject is Person.YOU
        if "within" in moment.fields:
            need(subject is Person.IT)
            return False
        if cause in ALONE:
            need(subject is moment.actor)
        elif moment.actor is Person.IT:
            need(subject is Person.ATTACKER or cause is Cause.TAKES_DAMAGE)
            need(subject is not Person.YOU)
        return subject is moment.actor

    def give(self, status: Status) -> Status:
        self.landing().statuses.append(status)
        status.yours = self.subject is Person.YOU
        if self.now.branch == "severe":
            status.given["severe"] = True
        if not self.now.given and not self.now.hosts:
            self.statuses = []
        self.statuses.append(status)
        self.now.given.append(status)
        return status

    def holder(self) -> Holder:
        """Where something goes that the subject has from now on."""
        if self.now.state and not self.now.opened:
            need(self.subject is Person.IT and not self.lost)
            return self.now.state.own
        if self._is_for_good():
            need(self.is_about_bearer and self.now.timing is None)
            need(not self.lost or self.now.opens)
            need(
                not (self.entry.fields.get("consumed") and self.entry.moments)
            )  # it is gone by then
            self.moment, self.lost, self.statuses = None, False, []
            return self.entry
        landing = self.landing()
        mine = (s for s in self.now.given if s in landing.statuses and "id" not in s.given)
        # "It is cursed. At the start of its turns, …" tells what that curse is.
        states = (s for s in landing.statuses if s.called and not self.now.timing)
        status = next((s for s in mine if not s.timed), None) or next(states, None)
        return (status or self.give(Status())).own

    def _is_for_good(self) -> bool:
        moment, now = self.moment, self.now
        if moment is None:
            return True
        if self.casting or now.opened or now.timing is not None or self.listing or now.branch:
            return False
        if self.subject is not Person.YOU or now.landed or now.given:
            return False
        done = moment.kind == "trigger" and moment.has_landed and moment in self.entry.moments
        return now.opens or done

    def modify(self, modifier: Table) -> Table:
        modifier |= {"aura": self.now.aura} if self.now.aura else {}
        self.holder().modifiers.append(modifier)
        self.now.modifiers.append(modifier)
        return modifier

    def imply(self, name: str) -> None:
        need(not self.now.when)
        self.holder().fields.setdefault("implies", []).append(name)

    def trigger(self, cause: Cause, fields: Table) -> Moment:
        """A trigger of the subject's, which the rest of the sentence describes."""
        acts = self.moment and self.moment.kind == "action" and not self.now.opened
        if self.casting and acts and not self.here.landings:
            self.moment = self.casting  # the spell gives it, and not an action that it mentioned
        if self.moment and self.moment.kind == "trigger" and not self.now.opened:
            # After a trigger that holds only for a time, so may this one.
            need(self.casting or self.now.opens or self.moment in self.entry.moments)
            outer = self.moment.saving or (self.moment.landings and self.subject is Person.IT)
            if not (outer and self.subject is not self.moment.actor):
                self.moment = self.casting
        if self.moment and not self.casting and self.is_about_bearer:
            started = self.moment.timing is not None and not self.now.opens
            if not (started or self.listing or self.now.timing is not None or self.now.opened):
                self.moment = None
        actor, now = self.subject, self.now
        holder = self.holder()
        for status in [each for each in now.given if each.own is holder]:
            now.given.remove(status)
            now.hosts.append(status)
        if now.timing is not None:
            for status in (*now.hosts, *now.given):
                status.last({} if status.timed else now.timing)
        now.timing, now.branch, now.only = None, "", None
        return self.open(Moment("trigger", {"on": cause, **fields}, actor), holder)


def limit(table: Table, facts: Table) -> None:
    """Adds facts to each alternative of its `when`."""
    if facts:
        table["when"] = [merged(each, facts) for each in table.get("when") or [{}]]


def merged(first: Table, second: Table) -> Table:
    both = dict(first)
    for key, value in second.items():
        if isinstance(value, dict):
            both[key] = merged(both.get(key, {}), value)
        else:
            need(both.setdefault(key, value) == value)
    return both
