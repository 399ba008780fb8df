"""Reads the traits that have numbers of their own, as the fields of a pack's feature.

What a reader cannot find in the text is put to the GM, at the moment when it would matter.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from rules.content.activities import fields_of, fits_an_outcome
from rules.content.prose.actions import read_action
from rules.content.prose.headings import read_heading
from rules.content.prose.reading import Reading
from rules.content.prose.scanner import scan
from rules.content.prose.words import FEET, damage_in, find, named_in, sentences
from rules.model import DAMAGE_TYPES, Action, Payload, Recharge, Rule, Source, Tag, Trait, Until
from rules.names import bare

Fields = dict[str, Any]
Reader = Callable[[Trait, Sequence[Action]], Fields]

#: By a trait's key: the words that its text must have, and its reader.
READERS: dict[str, tuple[str, Reader]] = {}

_RUN_UP = (
    rf"at least {FEET} straight toward an? \w+ and then hits it with (?:an?|its) ([\w ]{{1,30}}?)"
    r"(?: attack)? on the same turn, "
)
_FOLLOW_UP = (
    r" ?if the target is prone, [\w' -]{1,40} can make (?:one|another) (?:attack with its )?"
    r"([\w ]{1,30}?)(?: attack)? against it as a bonus action\.?"
)
_AS_AN_ACTION = (
    r"^When [^.]{1,40} dies, |that starts its turn |, unless [^.]{1,40} is incapacitated"
)
_TOUCHED = r"[^.]*hits it with a melee attack while within 5 feet of it takes [^.]*\.?"
_AVERTING = "Give blinded to whoever averts its eyes, which spares it the save."
_SUNLIT = "Give it the condition sunlit while it is in sunlight."
_BESIDE_ALLY = {"weapon": True, "other": {"beside_ally": True}}
_ABLE = {"me": {"able": True}}
_LEGENDARY_USES = 3


def _reads(words: str, *names: str) -> Callable[[Reader], Reader]:
    def register(reader: Reader) -> Reader:
        READERS.update(dict.fromkeys(names, (words, reader)))
        return reader

    return register


def _ruled(trait: Trait) -> Fields:
    return {"ruling": trait.text, "once": True}


def _damage(trait: Trait, text: str = "") -> Fields:
    found = damage_in(text or trait.text)
    return fields_of(Payload(damage=found[:1])) if found else _ruled(trait)


def outcomes_of(trait: Trait, payloads: Sequence[Payload]) -> Fields:
    if not payloads or not all(map(fits_an_outcome, payloads)):
        return _ruled(trait)
    first, *others = map(fields_of, payloads)
    return first | {"also": others} if others else first


def _burst(trait: Trait, text: str = "") -> Fields:
    """What lands on all who are near, read as the action that it would be if used at will."""
    action = read_action(trait.name, re.sub(_AS_AN_ACTION, "", text or trait.text))
    if action.area is None:
        return _ruled(trait)
    needs = {
        "side": Tag.SELECTIVE in action.tags and "enemy",
        "sees_me": Tag.MUST_BE_SEEN in action.tags,
        "hears_me": Tag.MUST_BE_HEARD in action.tags,
    }
    among = {fact: wanted for fact, wanted in needs.items() if wanted}
    payloads = [replace(p, only=p.only or action.only) for p in action.payloads]
    fields = {"within": action.area.size, **outcomes_of(trait, payloads)}
    return fields | {"among": among} if among else fields


def _turn_starts_near(trait: Trait, **fields: Any) -> Fields:
    """A save for everyone within some feet, of which the text need only give the numbers."""
    feet = find(rf"within {FEET}|(\d\d?)-foot radius", trait.text)
    save = find(r"\bDC (\d\d?) (str|dex|con|int|wis|cha)", trait.text)
    if not (feet and save):
        return {"on": "turn starts", **_ruled(trait)}
    found = {"within": int(feet[1] or feet[2]), "save": save[2].lower(), "dc": int(save[1])}
    return {"on": "turn starts", **found, **fields}


@_reads("dies", "death burst", "death throes")
def _death_burst(trait: Trait, actions: Sequence[Action]) -> Fields:
    return {"triggers": {"on": "dies", "tell": "explodes", **_burst(trait)}}


@_reads("poisoned", "stench")
def _stench(trait: Trait, actions: Sequence[Action]) -> Fields:
    return {"triggers": {"on": "turn starts", **_burst(trait)}}


@_reads("frightened", "fear aura")
def _fear_aura(trait: Trait, actions: Sequence[Action]) -> Fields:
    return {"triggers": {"on": "turn starts", "when": _ABLE, **_burst(trait)}}


@_reads(r"starts its turn.*frightened.*avert", "horrific appearance")
def _horrific_appearance(trait: Trait, actions: Sequence[Action]) -> Fields:
    text = " ".join(f"{each}." for each in sentences(trait.text) if "avert" not in each)
    among = {"side": "enemy", "sees_me": True}
    return {
        "triggers": {"on": "turn starts", **_burst(trait, text), "among": among},
        "note": f"{_AVERTING} It is played in its true form.",
    }


@_reads(r"starts its turn.*begins to turn to stone", "petrifying gaze")
def _petrifying_gaze(trait: Trait, actions: Sequence[Action]) -> Fields:
    gaze = _turn_starts_near(
        trait,
        when=_ABLE,
        among={"side": "enemy", "seen": True, "sees_me": True, "lacks": "petrified"},
        effects={"id": "turning to stone", "repeat_save": "con"},
        severe=["petrified"] if find("fails by 5 or more", trait.text) else [],
    )
    return {"triggers": gaze, "note": f"{_AVERTING} Its own reflection is not played."}


@_reads("speed reduced to 0", "aberrant ground")
def _aberrant_ground(trait: Trait, actions: Sequence[Action]) -> Fields:
    mired = {"id": "immobile", "until": Until.ITS_TURN_STARTS}
    note = "The ground around it is difficult terrain."
    return {"triggers": _turn_starts_near(trait, effects=mired), "note": note}


@_reads(r"can't take reactions[^.]* rolls a d", "gibbering")
def _gibbering(trait: Trait, actions: Sequence[Action]) -> Fields:
    rattled = {"id": "no reactions", "until": Until.ITS_TURN_STARTS}
    table = "It rolls a d" + trait.text.partition(" rolls a d")[2]
    babble = _turn_starts_near(
        trait, when=_ABLE, among={"hears_me": True}, effects=rattled, note=table
    )
    return {"triggers": babble}


def _touched(trait: Trait, text: str = "") -> Fields:
    return {"on": "is hit", "when": {"melee": True, "other": {"within": 5}}, **_damage(trait, text)}


@_reads("damage", "heated body")
def _heated_body(trait: Trait, actions: Sequence[Action]) -> Fields:
    return {"triggers": _touched(trait)}


@_reads(_TOUCHED, "corrosive form", "fire form")
def _harmful_form(trait: Trait, actions: Sequence[Action]) -> Fields:
    touch = "".join(re.findall(_TOUCHED, trait.text, re.IGNORECASE)[:1])
    return {"triggers": _touched(trait, touch), "note": trait.text.replace(touch, "").strip()}


@_reads("damage", "fire aura")
def _fire_aura(trait: Trait, actions: Sequence[Action]) -> Fields:
    feet = find(rf"within {FEET}", trait.text)
    aura = {"on": "turn starts", "within": int(feet[1]) if feet else 5, **_damage(trait)}
    touch = find(_TOUCHED, trait.text)
    return {"triggers": [aura, _touched(trait, touch[0] if touch else "")]}


@_reads("damage", "barbed hide")
def _barbed_hide(trait: Trait, actions: Sequence[Action]) -> Fields:
    holders = {"within": 60, "among": {"behind": "grappled"}}
    return {"triggers": {"on": "turn starts", **holders, **_damage(trait)}}


@_reads("moves", "charge", "pounce", "trampling charge")
def _charge(trait: Trait, actions: Sequence[Action]) -> Fields:
    """Any movement in the round counts as the run-up."""
    run = find(_RUN_UP, trait.text)
    when: Fields = {"melee": True, "reaction": False, "me": {"moved": int(run[1]) if run else 5}}
    if run is None:
        return {"triggers": {"on": "hits", "when": when, **_ruled(trait)}}
    when["action"] = [*_called(run[2], actions)] or run[2]
    rest = trait.text[run.end() :]
    follow_up = find(_FOLLOW_UP, rest)
    rest = rest.replace(follow_up[0], "") if follow_up else rest
    impact = scan(Reading(Action(trait.name, Source.FEATURE, text=trait.text)), sentences(rest))
    outcomes = outcomes_of(trait, impact.finished().payloads)
    triggers = [{"on": "hits", "when": when, "once": True, **outcomes}]
    if follow_up and (weapon := next(_called(follow_up[1], actions), "")):
        felled = when | {"hit": True, "other": {"has": "prone"}}
        triggers += [{"on": "attacks", "when": felled, "cost": "bonus action", "strikes": weapon}]
    return {"triggers": triggers}


def _called(written: str, actions: Sequence[Action]) -> Iterator[str]:
    """A trait may say "claw" of an attack called Claws."""
    stem = written.lower().removesuffix("s")
    return (action.name for action in actions if bare(action.name).removesuffix("s") == stem)


@_reads("damage", "martial advantage")
def _martial_advantage(trait: Trait, actions: Sequence[Action]) -> Fields:
    return {"triggers": {"on": "hits", "when": _BESIDE_ALLY, "once": True, **_damage(trait)}}


@_reads("damage", "monster sneak attack")
def _sneak_attack(trait: Trait, actions: Sequence[Action]) -> Fields:
    when = [
        {"weapon": True, "edge": "advantage"},
        _BESIDE_ALLY | {"edge": "none"},
        {"weapon": True, "edge": "none", "other": {"sees_me": False}},  # S5
    ]
    return {"triggers": {"on": "hits", "when": when, "once": True, **_damage(trait)}}


@_reads("damage", "surprise attack")
def _surprise_attack(trait: Trait, actions: Sequence[Action]) -> Fields:
    return {"triggers": {"on": "hits", "when": {"other": {"has": "unwary"}}, **_damage(trait)}}


@_reads("hit point", "regeneration")
def _regeneration(trait: Trait, actions: Sequence[Action]) -> Fields:
    amount = find(r"regains (\d{1,4})", trait.text)
    bane = find(r"takes [^.]*(?:doesn't|does not) function", trait.text)
    me: Fields = {"wounded": True, "lacks": ["seared"]}
    fields: Fields = {"priority": -1}  # after undying, which leaves it at 0 HP to heal from
    if amount and int(amount[1]) and find("dies only if", trait.text):
        fields["implies"] = "undying"
    else:
        me["at_least"] = {"hp": 1}
        if find(r"isn't in sunlight", trait.text):
            me["lacks"].append("sunlit")
            fields["note"] = "Running water or holy water stops it too."
    mending = {"healing": int(amount[1])} if amount else _ruled(trait)
    triggers = [{"on": "turn starts", "when": {"me": me}, **mending}]
    if bane and (kinds := named_in(bane[0], DAMAGE_TYPES)):
        seared = {"when": {"damage": kinds}, "to": "self", "effects": "seared"}
        triggers.append({"on": "takes damage", **seared})
    return fields | {"triggers": triggers}


@_reads("hit point", "monster relentless")
def _relentless(trait: Trait, actions: Sequence[Action]) -> Fields:
    most = find(r"takes (\d{1,4})", trait.text)
    if most is None:
        return {"triggers": {"on": "would drop", **_ruled(trait)}}
    limit = read_heading(trait.name).resource
    count, recharge = (limit.most, limit.recharge) if limit else (1, Recharge.SHORT_REST)
    slight = {"me": {"at_most": {"damage": int(most[1])}}}
    stays_up = {"endures": True, "tell": "is relentless, and stays up"}
    return {
        "uses": {"name": "Relentless", "count": count, "recharge": recharge},
        "triggers": {"on": "would drop", "when": slight, **stays_up},
    }


@_reads("hit point", *(f"{kind} absorption" for kind in DAMAGE_TYPES))
def _absorption(trait: Trait, actions: Sequence[Action]) -> Fields:
    kind = trait.key.removesuffix(" absorption")
    return {"modifiers": {"on": "damage taken", "grant": "absorption", "of": kind}}


@_reads("to its AC", "parry reaction")
def _parry(trait: Trait, actions: Sequence[Action]) -> Fields:
    when = {"melee": True, "other": {"seen": True}}
    if bonus := find(r"adds \+?(\d\d?) to", trait.text):
        parry = {"on": "would be hit", "cost": "reaction", "ac": int(bonus[1]), "label": "Parry"}
        return {"triggers": {"when": when, **parry}}
    return {"triggers": {"on": "is hit", "when": when, **_ruled(trait)}}


@_reads("succeed", "legendary resistance")
def _legendary_resistance(trait: Trait, actions: Sequence[Action]) -> Fields:
    limit = read_heading(trait.name).resource
    count = limit.most if limit else _LEGENDARY_USES
    uses = {"name": "Legendary Resistance", "unless": {"rule": Rule.MAGIC_RESISTANCE}}
    return {"implies": "magic resistance check", "uses": {"count": count, **uses}}


@_reads("radiant damage when it starts its turn in sunlight", "vampire weaknesses")
def _vampire_weaknesses(trait: Trait, actions: Sequence[Action]) -> Fields:
    burn = find(r"takes (\d{1,3}) radiant", trait.text)
    sunlit = {"when": {"me": {"has": "sunlit"}}}
    harm = {"damage": f"{burn[1]} radiant"} if burn else _ruled(trait)
    return {
        "modifiers": {"on": ["attack", "check"], "grant": "disadvantage", **sunlit},
        "triggers": {"on": "turn starts", **sunlit, **harm},
        "note": f"{_SUNLIT} {trait.text.partition('Sunlight Hyper')[0].strip()}",
    }


@_reads(r"0 hit points and is still alive.* or die", "consume life")
def _consume_life(trait: Trait, actions: Sequence[Action]) -> Fields:
    save = find(r"\bDC (\d\d?) con", trait.text)
    gain = "".join(re.findall(r"If the target dies.*", trait.text))
    fatal = {"only": {"most_hp": 0}, "save": "con", "slays": True, "note": gain}
    fields = fatal | {"dc": int(save[1])} if save else {"ruling": trait.text}
    return {"actions": {"cost": "bonus action", "range": 5, **fields}}


@_reads("^To damage from spells", "resistant")
def _resistant_to_spells(trait: Trait, actions: Sequence[Action]) -> Fields:
    others = trait.text.partition(";")[2].strip()
    ward = {"on": "damage taken", "grant": "resistance", "when": {"spell": True}}
    return {"modifiers": ward, "note": others and f"To {others}"}


@_reads("magical effects can't reduce its speed", "freedom of movement")
def _freedom_of_movement(trait: Trait, actions: Sequence[Action]) -> Fields:
    """The spell's condition has this name, and those that would slow it ask for that."""
    unbound = {"on": "condition", "grant": "immunity", "of": "restrained"}
    note = "It can spend 5 feet of movement to escape a grapple, or nonmagical restraints."
    return {"modifiers": unbound | {"when": {"magical": True}}, "note": note}
