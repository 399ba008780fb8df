"""Gives an action's scripts the numbers that they need from its text, so that play reads none."""

from dataclasses import replace

from rules.content.prose.actions import read_variants
from rules.content.prose.damage_phrases import DEPLETED, ENLARGED
from rules.content.prose.words import DICE, FEET, find
from rules.model import Action, Effect, Payload, Variant

_AMOUNTS = {"strength drain": rf"reduced by ({DICE})", "tug of war": rf"pulled up to {FEET}"}
_CURED_BY = {
    "poison": "poisoned",
    "disease": "diseased",
    "curse": "cursed",
    "blindness": "blinded",
    "deafness": "deafened",
}


def with_riders_read(action: Action) -> Action:
    text = action.text
    payloads = _read(action.payloads, text)
    if action.script == "extra move":
        if find("without provoking", text):
            payloads += (Payload(effects=(Effect("elusive for now", lasts=1),), on_user=True),)
        if find("up to half", text):
            action = replace(action, script="extra half move")
    found = read_variants(action.name, text) if find("swarm|enlarged", text) else {}
    automatic = (label for label in (DEPLETED, ENLARGED) if label in found)
    variants = tuple(Variant(label, _read(found[label].payloads, text)) for label in automatic)
    return replace(action, payloads=payloads, variants=variants)


def _read(payloads: tuple[Payload, ...], text: str) -> tuple[Payload, ...]:
    return tuple(_with_numbers(payload, text) for payload in payloads)


def _with_numbers(payload: Payload, text: str) -> Payload:
    if payload.script in _AMOUNTS and (amount := find(_AMOUNTS[payload.script], text)):
        return replace(payload, amount=amount[1])
    if payload.script in ("life drain", "blood drain") and find("necrotic damage taken", text):
        return replace(payload, counts="necrotic")
    if payload.script == "cleansing touch":
        cures = tuple(name for word, name in _CURED_BY.items() if find(word, text))
        return replace(payload, script="", cures=cures)
    return payload
