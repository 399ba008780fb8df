"""Gives an action's scripts the numbers that they need from its text, so that play reads none."""

from dataclasses import replace

from rules.content.prose.actions import read_variants
from rules.content.prose.damage_phrases import DEPLETED, ENLARGED
from rules.content.prose.specials import CURED_BY
from rules.content.prose.words import DAMAGE_TYPE, DICE, FEET, find
from rules.model import Action, Effect, Payload, Tag, Variant

_AMOUNTS = {
    "strength drain": rf"(?:reduced|decreases) by ({DICE})",
    "tug of war": rf"pulled up to {FEET}",
}


def with_riders_read(action: Action) -> Action:
    text = action.text
    payloads = _read(action.payloads, text)
    if action.script == "extra move" or (Tag.DASH in action.tags and not action.cloud):
        if find(r"without provoking|(?:doesn't|does not) provoke", text):
            payloads += (Payload(effects=(Effect("elusive for now", lasts=1),), on_user=True),)
        if action.script and find("up to half", text):
            action = replace(action, script="extra half move")
    found = (
        read_variants(action.name, text) if find("swarm|enlarged|half (?:of )?its", text) else {}
    )
    automatic = (label for label in (DEPLETED, ENLARGED) if label in found)
    variants = tuple(Variant(label, _read(found[label].payloads, text)) for label in automatic)
    return replace(action, payloads=payloads, variants=variants)


def _read(payloads: tuple[Payload, ...], text: str) -> tuple[Payload, ...]:
    return tuple(_with_numbers(payload, text) for payload in payloads)


def _with_numbers(payload: Payload, text: str) -> Payload:
    if payload.script in _AMOUNTS and (amount := find(_AMOUNTS[payload.script], text)):
        return replace(payload, amount=amount[1])
    drained = find(rf"equal to the ({DAMAGE_TYPE}) damage (?:taken|dealt)", text)
    if payload.script in ("life drain", "blood drain") and drained:
        return replace(payload, counts=drained[1].lower())
    if payload.script == "cleansing touch":
        cures = tuple(name for word, name in CURED_BY.items() if find(word, text))
        return replace(payload, script="", cures=cures)
    return payload
