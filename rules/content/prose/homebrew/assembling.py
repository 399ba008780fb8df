"""From a draft to the tables of a pack."""

import re
from collections.abc import Iterator
from copy import deepcopy
from dataclasses import replace

from rules.content.prose.homebrew.draft import (
    Draft,
    Holder,
    Landing,
    Moment,
    Status,
    Table,
    limit,
    need,
)
from rules.packs.gear import MAX_BONUS
from rules.packs.triggers import Cause
from rules.packs.values import MAX_TEXT
from rules.terms import Aim, Choice

_DOINGS = {
    "like",
    "endures",
    "halve",
    "reduce",
    "ac",
    "add",
    "reroll",
    "strikes",
    "casts",
    "save_ends",
    "edge",
    "teleports",
    "summons",
}
#: Nothing is gained by waiting to be asked.
_NEVER_WASTED = (Cause.WOULD_DROP, Cause.WOULD_BE_HIT, Cause.WOULD_TAKE_DAMAGE)
_AIMING = ("range", "area", "targets")
_FLAT = ("plus", "times", "round_up", "least")
_EITHER_WAY = re.compile(r"(?<!must )succe(?!ssful \w+ saving throw or)|\bhalf (?:as|the|d)", re.I)
_HURTS = re.compile(r"damage|\bhalf\b|instead", re.I)
_ON_A_FAILURE = re.compile(r"\bfail|\bor (?:be|take|become|have|suffer)\b|^while\b", re.I)
_ON_A_MISS = re.compile(r"\bmiss(?:es)?\b", re.I)


def does_something(moment: Moment) -> bool:
    ending = moment.fields.get("ends") and not moment.said
    return bool(moment.has_landed or ending or moment.fields.keys() & _DOINGS)


def keeps_its_roll(moment: Moment) -> bool:
    """Though nothing was read of it, the GM need only be asked about those who are hit or fail."""
    told = [*moment.unread, *moment.notes]
    if moment.fields.get("attack"):
        return bool(told) and not any(map(_ON_A_MISS.search, told))
    either_way = filter(_EITHER_WAY.search, told)
    return bool(moment.saving and told) and not any(map(_HURTS.search, either_way))


def is_left_whole(draft: Draft) -> bool:
    """Whether nothing of a spell is played, so that the GM is shown all of its text."""
    casting = draft.casting
    played = casting and (does_something(casting) or keeps_its_roll(casting))
    return not played and "zone" not in draft.entry.fields


def _joined(sentences: list[str]) -> str:
    return " ".join(dict.fromkeys(sentences))[:MAX_TEXT]


class Assembly:
    def __init__(self, draft: Draft, names: Iterator[str]) -> None:
        self.draft = draft
        self.names = names  # that are free for conditions of its own
        self.conditions: dict[str, Table] = {}

    def tables(self) -> Table:
        draft = self.draft
        entry = self._holder(draft.entry)
        if draft.casting:
            entry |= self._spell(draft.casting)
            for amount in _amounts_in(entry.get("triggers")):
                if "per_level" in amount:
                    amount |= {"by": "spell level", "above": entry.get("level", 1)} | amount
        elif draft.notes:
            entry["note"] = _joined(draft.notes)
        for name, condition in self.conditions.items():
            _hand_back(entry, name, condition)
        if "weapon" in entry and "bonus" not in entry:
            _fold_into_a_bonus(entry)
        tables: Table = {draft.kind: {draft.title: entry}}
        tables.setdefault("condition", {}).update(self.conditions)
        return {kind: table for kind, table in tables.items() if table}

    def _spell(self, casting: Moment) -> Table:
        draft, zone = self.draft, self.draft.zone
        if is_left_whole(draft):
            return {key: casting.fields[key] for key in _AIMING if key in casting.fields}
        area = dict(draft.entry.fields.get("zone", {}))
        first = self._outcomes(casting)
        if zone and does_something(casting):
            area["later"] = self._outcomes(zone)
        elif zone:
            first = self._outcomes(zone)
            if casting.unread or casting.notes:
                notes = [first[0].get("note", ""), *casting.unread, *casting.notes]
                first[0]["note"] = _joined(list(filter(None, notes)))
        elif area and not casting.has_landed:
            first = [{"note": _joined([*casting.unread, *casting.notes]), "aim": Aim.SQUARE}]
        return self._activity(casting, first) | (
            {"zone": area} if "zone" in draft.entry.fields else {}
        )

    def _holder(self, holder: Holder) -> Table:
        table = dict(holder.fields)
        modifiers = list(holder.modifiers)
        counted = "uses" in holder.fields
        for moment in holder.moments:
            paid = {"price": moment.price} if counted and moment.price != 1 else {}
            paid = {} if "pool" in moment.fields else paid
            if moment.kind == "action":
                action = self._activity(moment, self._outcomes(moment)) | paid
                table.setdefault("actions", []).append(action)
            elif extra := _as_extra_damage(moment):
                modifiers += extra
            else:
                table.setdefault("triggers", []).extend(t | paid for t in self._triggers(moment))
                if choice := _choice(moment):
                    table["standing"] = (
                        Choice.ASK if table.get("standing") is Choice.ASK else choice
                    )
        _name_apart(table.get("actions", []), self.draft.title)
        return table | ({"modifiers": modifiers} if modifiers else {})

    def _activity(self, moment: Moment, outcomes: list[Table]) -> Table:
        fields = dict(moment.fields)
        landing = [each for each in outcomes if each.keys() - {"ruling", "note"}]
        if landing and all("to" in each for each in landing) and "area" not in fields:
            outcomes = [{k: v for k, v in each.items() if k != "to"} for each in outcomes]
            shared = self.draft.entry.fields.get("consumed")  # a potion can be given to another
            fields |= {"aim": Aim.ALLY, "range": "touch"} if shared else {"aim": Aim.SELF}
        elif (
            not landing
            and moment.kind == "action"
            and not fields.keys() & {"range", "area", "like"}
        ):
            fields["aim"] = Aim.SELF
        elif landing and not (moment.saving or fields.get("attack") or self.draft.zone):
            helps = {"aim": Aim.ALLY} if "area" in fields and not moment.unread else {}
            fields |= {"aim": Aim.ENEMY} if _harms(moment) else helps
        first, *rest = outcomes or [{}]
        return fields | first | ({"also": rest} if rest else {})

    def _triggers(self, moment: Moment) -> list[Table]:
        outcomes = self._outcomes(moment) or [{}]
        if moment.price or moment.fields.keys() & {"cost", "once", "pool", *_DOINGS}:
            # Each would be paid for, so all must fit in one.
            first, *rest = outcomes
            need(all(each.keys() <= {"ruling", "note"} for each in rest))
            outcomes = [first | {k: v for each in rest for k, v in each.items()}]
        head = {key: value for key, value in moment.fields.items() if key != "ends"}
        triggers = [head | outcome for outcome in outcomes]
        if moment.fields.get("ends"):
            triggers[-1]["ends"] = True
        if moment.by_choice and self.draft.casting:
            need(len(triggers) == 1)
            choices = self.draft.casting.fields["choices"]
            return [_of_type(triggers[0], kind) for kind in choices]
        return triggers

    def _outcomes(self, moment: Moment) -> list[Table]:
        """With what was not read as a ruling: behind the save, if it is only about failing that."""
        unread, notes = moment.unread, moment.notes
        landings = [each for each in moment.landings if not each.is_empty or "save" in each.fields]
        if not does_something(moment):
            unread, notes = [*unread, *notes], []
            if not keeps_its_roll(moment):
                unread, landings = [*moment.said, *(s for s in unread if "…" not in s)], []
            else:
                notes = list(filter(_EITHER_WAY.search, unread))
        elif moment.fields.keys() & {"summons", "teleports"}:
            unread, notes = [], [*unread, *notes]  # a ruling needs a creature to land on
        elif moment.fields.get("attack"):
            notes = [*notes, *filter(_ON_A_MISS.search, unread)]
            unread = [each for each in unread if each not in notes]
        outcomes = [self._outcome(each) for each in landings]
        if unread:
            last = landings[-1] if landings else Landing()
            failing = all(
                (s in moment.failing or _ON_A_FAILURE.search(s)) and not _EITHER_WAY.search(s)
                for s in unread
            )
            apart = "save" in last.fields and not (failing or last.is_empty)
            if (
                not outcomes
                or apart
                or ("to" in last.fields and "to" not in landings[0].fields)
                or ("only" in last.fields and not last.is_empty)
            ):
                outcomes.append({})
            outcomes[-1]["ruling"] = _joined([*filter(None, [outcomes[-1].get("ruling")]), *unread])
        if notes:
            outcomes = outcomes or [{}]
            outcomes[0]["note"] = _joined(notes)
        return outcomes

    def _outcome(self, landing: Landing) -> Table:
        table = dict(landing.fields)
        for status in _together(landing.statuses):
            if is_bare(status):
                table["ruling"] = status.written or status.called
                continue
            given = self._given(status, on_self="to" in table)
            table.setdefault("severe" if given.pop("severe", False) else "effects", []).append(
                given
            )
        return table

    def _given(self, status: Status, *, on_self: bool) -> Table:
        if "id" in status.given:
            return dict(status.given)
        name = next(self.names)
        self.conditions[name] = {}  # in its place, ahead of any that it gives
        condition: Table = deepcopy({"title": name, "replaces": True} | self._holder(status.own))
        self.conditions[name], given = condition, {"id": name} | status.given
        if any(
            each["on"] is Cause.HITS and "ends" in each for each in condition.get("triggers", ())
        ):
            condition["fades"] = True  # it is used up, and its spell goes on for what it gave
        for amount in _amounts_in(condition):
            if "per_level" in amount:
                level = self.draft.entry.fields.get("level", 1)
                amount |= {"by": "spell level", "above": amount.get("above", level)}
            if not on_self and amount.get("plus", ["spellcasting"]) != ["spellcasting"]:
                # "Your modifier" is its giver's, and a condition reads its bearer's.
                mine = {key: amount.pop(key) for key in _FLAT if key in amount}
                need(given.setdefault("amount", mine) == mine)
                amount["plus"] = "amount"
        return given


def _hand_back(item: Table, name: str, condition: Table) -> None:
    """Only an item knows its own blows, so it holds what its condition would add to those."""
    for field in ("modifiers", "triggers"):
        for part in [*condition.get(field, ())]:
            if any(when.get("this_item") for when in part.get("when", ())):
                need(not part.keys() & {"ends", "spent"})
                condition[field].remove(part)
                limit(part, {"me": {"has": name}})
                free = {"price": 0} if field == "triggers" and "uses" in item else {}
                item.setdefault(field, []).append(part | free)


def _fold_into_a_bonus(item: Table) -> None:
    """So that a +1 weapon's attack shows it on the sheet."""
    for plus in range(1, MAX_BONUS + 1):
        own = {"when": [{"this_item": True}], "add": {"dice": plus}}
        pair = [own | {"on": [on]} for on in ("attack", "damage")]
        if all(each in item.get("modifiers", ()) for each in pair):
            item["bonus"] = plus
            item["modifiers"] = [each for each in item["modifiers"] if each not in pair]


def _as_extra_damage(moment: Moment) -> list[Table]:
    """Damage that every hit adds is part of that hit, and so is doubled by a critical one."""
    fields = moment.fields
    if fields.get("on") is not Cause.HITS or not fields.keys() <= {"on", "when", "once"}:
        return []
    if moment.price or moment.unread or moment.notes or len(moment.landings) != 1:
        return []
    landing = moment.landings[0]
    if landing.statuses or landing.fields.keys() != {"damage"}:
        return []
    when = [each | {"attack": True} for each in fields.get("when", [{}])]
    if any(each.get("critical") for each in when):
        return []
    return [
        fields
        | {"on": "damage", "when": when, "add": {k: v for k, v in hurt.items() if k != "type"}}
        | {key: hurt[key] for key in hurt.keys() & {"type"}}
        for hurt in landing.fields["damage"]
    ]


def _choice(moment: Moment) -> Choice | None:
    price = moment.price or moment.fields.get("price")
    if moment.fields.get("casts") or not (moment.optional or price or "cost" in moment.fields):
        return None
    asks = price and moment.fields["on"] not in _NEVER_WASTED
    return Choice.ASK if asks else Choice.ALWAYS


def _name_apart(actions: list[Table], title: str) -> None:
    unnamed = [each for each in actions if not each.keys() & {"name", "like"}]
    for number, action in enumerate(unnamed[1:], 2):
        action["name"] = f"{title[:56]} {number}"


def _together(statuses: list[Status]) -> list[Status]:
    """Conditions of its own that begin and end together are one."""
    kept: list[Status] = []
    for status in statuses:
        alike = (
            s for s in kept if s.given == status.given and _is_steady(s) and _is_steady(status)
        )
        if (fellow := next(alike, None)) is None:
            kept.append(status)
            continue
        own, more = fellow.own, status.own
        implies = [*own.fields.get("implies", ()), *more.fields.get("implies", ())]
        both = Holder(
            {"implies": implies} if implies else {},
            own.modifiers + more.modifiers,
            own.moments + more.moments,
        )
        kept[kept.index(fellow)] = replace(fellow, own=both)
    return kept


def _is_steady(status: Status) -> bool:
    own = status.own
    tables = [*own.modifiers, *(moment.fields for moment in own.moments)]
    used_up = any(table.keys() & {"spent", "ends"} for table in tables)
    return not (used_up or "id" in status.given or is_bare(status))


def is_bare(status: Status) -> bool:
    """A state such as "is cursed", of which nothing more has been read."""
    own = status.own
    return bool(status.called) and not (own.fields or own.modifiers or own.moments)


def _of_type(trigger: Table, kind: str) -> Table:
    typed = trigger | {"damage": [hurt | {"type": kind} for hurt in trigger["damage"]]}
    limit(typed, {"choice": kind})
    return typed


def _amounts_in(value: object) -> Iterator[Table]:
    """All but a base AC, which is always its bearer's."""
    if isinstance(value, dict) and value.keys() & {"dice", "plus"}:
        yield value
    elif isinstance(value, dict):
        for key, inner in value.items():
            yield from _amounts_in(inner) if key != "base" else ()
    elif isinstance(value, list):
        for inner in value:
            yield from _amounts_in(inner)


def _harms(moment: Moment) -> bool:
    """Whether what allows no save is meant for enemies."""
    aimed = [landing for landing in moment.landings if "to" not in landing.fields]
    if any(landing.fields.keys() & {"damage", "push"} for landing in aimed):
        return True
    statuses = [status for landing in aimed for status in landing.statuses]
    named = {n for s in statuses for n in (s.given.get("id"), *s.own.fields.get("implies", ()))}
    inner = [each for status in statuses for m in status.own.moments for each in m.landings]
    modifiers = [modifier for status in statuses for modifier in status.own.modifiers]
    return bool(
        named - {None, "invisible", "never unwary"}
        or any({"to", "damage"} <= each.fields.keys() for each in inner)
        or (modifiers and _hinders(modifiers[0]))
    )


def _hinders(modifier: Table) -> bool:
    add, grant = modifier.get("add", {}), modifier.get("grant")
    less = str(add.get("dice", "")).startswith("-") or add.get("times", 1) < 0
    if modifier["on"][0] in ("attacked", "damage taken", "hits on it"):
        return grant in ("advantage", "vulnerability") or bool(add and not less)
    slower = modifier.get("times", 1) < 1 or "cap" in modifier
    return less or slower or grant in ("disadvantage", "failure", "forbidden")
