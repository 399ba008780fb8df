"""A file's feature or item as an own entry, which counts nothing that the file's totals hold."""

import re

from bot.importers.characters.drafting import Drafted, from_words
from bot.importers.characters.found import FoundEntry, Table
from bot.importers.characters.tables import does_something, each_of, joined, rolls_dice, values_of
from bot.importers.characters.wording import fighting_sentences
from rules.content.prose.homebrew.wording import sentences_of, spelt
from rules.names import MAX_NAME
from rules.packs.modifiers import NUMBERS
from rules.packs.values import MAX_LIST

_A_STATE = re.compile(
    r"\bfor (?:up to )?(?:\d+|one) (?:minute|hour)|while in this|for the duration"
)
_AT_A_LEVEL = re.compile(
    r"\b(?:(?:starting|beginning) at|^at|you reach) "
    r"(?:(\d\d?)\w\w level|(?:[a-z]+ )?levels? (\d\d?))"
)
_ON_CHECKS = re.compile(r"(?i)you have (?:dis)?advantage on [\w ()]{1,60} checks\.")
_OF_ACTIONS = re.compile("takes an action|choosing itself|Its range")
_OPTIONAL = re.compile(r"\byou (?:can|may)\b")
_POOLS = {
    "channel divinity": "Channel Divinity",
    "superiority di": "Superiority dice",
    "wild shape": "Wild Shape",
    "bardic inspiration": "Bardic Inspiration",
    "sorcery point": "Sorcery points",
    **dict.fromkeys(("ki point", "focus point"), "Ki points"),
}
_PAYS = re.compile(
    rf"(?:^|\b(?:expend|spend|use)(?:ing)? (?:(\d)|an?|one|your) (?:use of (?:your )?)?)"
    rf"({'|'.join(_POOLS)})"
)


def read_feature(found: FoundEntry) -> Drafted:
    sentences = _open(found, fighting_sentences(found.text))
    if not (sentences or _open(found, _ON_CHECKS.findall(found.text))):
        return feature_from_fields(found)
    drafted = from_words(found, _as_reached(found))
    entry = drafted.entry
    drafted.left = [each for each in sentences if any(each in u or u in each for u in drafted.left)]
    # What follows an unread "for 1 minute" would otherwise be had for good.
    for_good = entry.get("modifiers") or does_something(each_of(entry.get("triggers", [])))
    if for_good and any(
        _A_STATE.search(spelt(each)) for each in values_of(entry, "ruling", "note")
    ):
        return feature_from_fields(found)
    if found.rolls and not rolls_dice(drafted.tables):
        return feature_from_fields(found)
    if not does_something(
        [{k: v for k, v in t.items() if k not in found.known} for t in drafted.tables]
    ):
        drafted.left = sentences
    return _completed(drafted, found)


def feature_from_fields(found: FoundEntry) -> Drafted:
    left = _open(found, fighting_sentences(found.text))
    if found.rolls:
        dice = re.findall(r"\d+d\d+", str(found.rolls))
        left = [each for each in left if not _is_the_roll(spelt(each), dice)]
    return _completed(Drafted(found.known | found.rolls, found.conditions, left), found)


def _is_the_roll(words: str, dice: list[str]) -> bool:
    said = re.search(r"\bsave\b|\bdc\b|half as much|action\b", words) or any(
        d in words for d in dice
    )
    return bool(said) and not re.search(
        r"\b(?:until|advantage|prone|pushed|speed|is \w+ed)\b", words
    )


def _open(found: FoundEntry, sentences: list[str]) -> list[str]:
    """Those that the file's own modifiers and numbers do not see to."""
    reached = (each for each in sentences if _level_of(each) <= found.level)
    return [s for s in reached if not any(re.search(p, spelt(s)) for p in found.settles)]


def _level_of(sentence: str) -> int:
    """The first that it waits for."""
    levels = _AT_A_LEVEL.findall(spelt(sentence))
    return min((int(before or after) for before, after in levels), default=0)


def _as_reached(found: FoundEntry) -> str:
    """Without what a later level will give, which would be read as had now. Dice can scale."""
    text = found.text
    for each in sentences_of(text):
        if _level_of(each.written) > found.level and not re.search(r"\dd\d", each.words):
            text = text.replace(each.written, "", 1)
    return text


def _completed(drafted: Drafted, found: FoundEntry) -> Drafted:
    entry = drafted.entry
    read = [m for m in each_of(entry.pop("modifiers", [])) if not _is_counted(m, found)]
    actions, triggers = (
        [dict(t) for t in each_of(entry.pop(f, []))] for f in ("actions", "triggers")
    )
    if found.kind != "item" and "sheet" not in found.known:  # an item's is taken off the totals
        entry.pop("sheet", None)
    if "hits" in found.counted:
        triggers = [each for each in triggers if each["on"] != "hits" or "damage" not in each]
    if "casts" in entry:
        casts = each_of(entry["casts"])
        entry["casts"] = [each for n, each in enumerate(casts) if each not in casts[:n]]
    actions = [each for each in actions if does_something(each) or _is_a_deed(each, drafted)]
    if (
        drafted.left
        and not (actions or triggers or "casts" in entry)
        and (found.cost or found.uses)
    ):
        read = []  # what has to be used cannot be had for good
        if found.cost != "reaction":
            actions = [{"cost": found.cost or "free", "ruling": found.text}]
    if "weapon" in found.known:
        drafted.assumed = tuple(each for each in drafted.assumed if "which weapon" not in each)
        for part in (*read, *triggers):
            if {"hits", "attack", "damage", "misses"} & {*each_of(part["on"])}:
                part["when"] = [c | {"this_item": True} for c in each_of(part.get("when", {}))]
    if not actions and "casts" not in entry:
        drafted.assumed = tuple(each for each in drafted.assumed if not _OF_ACTIONS.search(each))
    modifiers = [*found.modifiers, *read][:MAX_LIST]
    _spare_the_round(entry, triggers, alone=not modifiers)
    parts = {"modifiers": modifiers, "actions": actions, "triggers": triggers}
    entry |= {field: part for field, part in parts.items() if part}
    _charge(entry, [*actions, *triggers], found)
    entry.pop("note", None)
    told = " ".join(values_of(drafted.tables, "ruling", "note"))
    if untold := [each for each in drafted.left if each not in told]:
        # What goes with a use is told as it is used, and the rest as its bearer joins.
        for holder in actions if found.rolls and actions else [entry]:
            holder["note"] = joined(holder.get("note", ""), *untold)
    return drafted


def _is_a_deed(action: Table, drafted: Drafted) -> bool:
    """As against an introduction that was taken for one, or a spell that the item casts."""
    asked = " ".join(values_of(action, "ruling"))
    return not asked or any(each in asked or asked in each for each in drafted.left)


def _spare_the_round(entry: Table, triggers: list[Table], *, alone: bool) -> None:
    """A round must not wait for the GM at every blow: only when its player asks, or at a price."""
    asking = [t for t in triggers if "ruling" in t and not does_something(t)]
    chosen = all(_OPTIONAL.search(spelt(t["ruling"])) and t["on"] == "hits" for t in asking)
    if asking and chosen and alone and len(asking) == len(triggers):
        entry["option"] = True
        return
    for trigger in asking:
        if trigger.get("cost", "free") == "free" and trigger["on"] not in ("would drop", "dies"):
            trigger["note"] = joined(trigger.pop("ruling"), trigger.get("note", ""))
            trigger["price"] = 0  # the player may not want it


def _charge(entry: Table, moments: list[Table], found: FoundEntry) -> None:
    if found.pool and len(moments) == 1:
        moments[0] |= found.pool
    elif (uses := found.uses) and (len(moments) == 1 or "casts" in entry):
        said = next(iter(each_of(entry.get("uses", {}))))
        name = {} if found.kind == "item" or "name" in said else {"name": uses.name[:MAX_NAME]}
        entry["uses"] = said | name | {"count": uses.most, "recharge": uses.recharge.value}
    elif "uses" not in entry and (paid := _PAYS.search(f"{found.name} {found.text}".lower())):
        for moment in moments if len(moments) == 1 else entry.get("actions", ()):
            if "pool" not in moment:
                moment |= {"pool": _POOLS[paid[2]], "price": moment.get("price", int(paid[1] or 1))}


def _is_counted(modifier: Table, found: FoundEntry) -> bool:
    """Whether the file's totals, or its own modifiers, hold a standing one that its words give."""
    targets = set(each_of(modifier["on"]))
    if not modifier.keys() & {"add", "base", "floor"}:
        return modifier in found.modifiers
    given = {on for each in found.modifiers if "add" in each for on in each_of(each["on"])}
    clauses = [*each_of(modifier.get("when", [])), *each_of(modifier.get("unless", []))]
    worn = all(c.keys() == {"me"} and c["me"].keys() <= {"armor", "shield"} for c in clauses)
    return bool(targets & {*found.counted, *given, *(NUMBERS if worn else ())})
