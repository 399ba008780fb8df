"""What the words in the form of Remember this mean, as the fields of a pack."""

import re
from typing import Any

from rules.grid import Shape
from rules.mechanics import geometry
from rules.model import Recharge
from rules.names import fold, quoted
from rules.refusals import Unreadable

Table = dict[str, Any]

ITS_TARGETS = "its targets"
_FEET = r"(\d{1,4})[ -]*(?:feet|foot|ft\.?|')?"
AREA = re.compile(rf"{_FEET}[ -]*(?:radius )?({'|'.join(Shape)}|radius)(?: within {_FEET})?")
_AIMED = re.compile(rf"(?:(\d{{1,3}}) (?:target|creature)s?\s*)?(?:(?:within )?{_FEET}|(touch))")
_NEAR = re.compile(rf"(enemies|allies|everyone) within {_FEET}( of (?:its|the) targets?)?")
_RECHARGES = {
    "long rest": Recharge.LONG_REST,
    "day": Recharge.LONG_REST,
    "short rest": Recharge.SHORT_REST,
    "sr": Recharge.SHORT_REST,
    "lr": Recharge.LONG_REST,
    "round": Recharge.ROUND,
    "turn": Recharge.ROUND,
}


def _plain(typed: str) -> str:
    return " ".join(typed.lower().split())


def read_landing(typed: str) -> Table:
    if fold(typed) in ("itstargets", "itstarget", "targets", "target"):
        return {}
    if not (near := _NEAR.fullmatch(_plain(typed))):
        raise Unreadable(
            f"{quoted(typed)} does not say whom it lands on. Write “{ITS_TARGETS}”, "
            "“enemies within 30 feet”, or “everyone within 5 feet of its target”."
        )
    return {"among": near[1], "within": int(near[2])} | ({"around": "target"} if near[3] else {})


def read_reach(typed: str) -> Table:
    if area := AREA.fullmatch(_plain(typed)):
        shape = Shape.SPHERE if area[2] == "radius" else Shape(area[2])
        template = {"area": {"shape": shape.value, "size": int(area[1])}}
        return template | ({"range": int(area[3])} if area[3] else {})
    if not (aimed := _AIMED.fullmatch(_plain(typed))):
        raise Unreadable(
            f"{quoted(typed)} is not a reach. Write it like “2 targets within 30 feet”, "
            "“15-foot cone” or “10-foot sphere within 60 feet”."
        )
    feet = int(aimed[2] or 0)
    return {"range": feet if feet > geometry.ENGAGED else "touch", "targets": int(aimed[1] or 1)}


def read_uses(typed: str) -> Table:
    words = re.sub(r"^twice\b", "2", re.sub(r"^once\b", "1", _plain(typed)))
    if words in ("", "at will", "unlimited"):
        return {}
    if roll := re.fullmatch(r"recharge ([2-6])(?: ?[-–] ?6)?", words):
        return {"count": 1, "recharge": Recharge.ROLL, "roll": int(roll[1])}
    found = re.fullmatch(r"([1-9]\d{0,2})(?: uses?| times)?(?: ?/ ?| per | an? | |$)(.*)", words)
    per = (found[2] or "long rest").replace("short or long", "short") if found else ""
    recharge = _RECHARGES.get(per) or _RECHARGES.get(f"{per} rest")
    if not (found and recharge):
        raise Unreadable(
            f"{quoted(typed)} is not a number of uses. Write it like “1/short rest”, “3/day” or "
            "“recharge 5-6”, or leave it empty."
        )
    return {"count": int(found[1]), "recharge": recharge}
