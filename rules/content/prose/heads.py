"""The traits of a creature whose heads can be cut off, and grow back."""

import re
from collections.abc import Sequence

from rules.content.prose.words import COUNT, DAMAGE_TYPE, count_of, find
from rules.model import Heads, Trait

_HEADS = (
    rf"has ({COUNT}) heads\..{{0,300}}?takes (\d{{1,3}}) (?:or more damage|damage or more) [io]n a "
    rf"single turn, one of its heads dies\..{{0,200}}?grows ({COUNT}) heads for each of its heads "
    rf"that died since its last turn, unless it has taken ({DAMAGE_TYPE}) damage since its last "
    r"turn\. [^.]{1,30} regains (\d{1,3}) hit points (for each head|when it grows new heads)"
)
_REACTIVE = r"for each head [^.]{1,40} beyond one, it gets an extra reaction"
_EACH_HEAD = r"(?i)as many (\w{1,20}) attacks as it has heads"


def read_heads(traits: Sequence[Trait], actions: Sequence[Trait]) -> Heads | None:
    said = next(filter(None, (find(_HEADS, trait.text) for trait in traits)), None)
    if said is None:
        return None
    regrown = count_of(said[3])
    attack = next(filter(None, (re.search(_EACH_HEAD, action.text) for action in actions)), None)
    return Heads(
        count=count_of(said[1]),
        damage=int(said[2]),
        regrown=regrown,
        unless=said[4].lower(),
        healing=int(said[5]) // (1 if "each" in said[6] else regrown),
        attack=attack[1].lower() if attack else "",
        reactive=any(find(_REACTIVE, trait.text) for trait in traits),
    )


def with_heads(text: str, heads: Heads) -> str:
    """An action's text, for as many heads as it starts with."""
    return re.sub(_EACH_HEAD, rf"{heads.count} \1 attacks", text)
