"""How creatures and their states are put into words."""

from collections import Counter
from collections.abc import Iterable, Sequence

from bot.ui.text import escape
from rules.grid import Cover, distance
from rules.names import listed
from rules.views.types import CreatureView, Health, Status, TargetView

OWING = (Status.MISSING, Status.OBSERVING)
MAY_ORDER = (*OWING, Status.MAY_DECLARE)
MOST_NAMED = 12
ADJACENT = 5  # feet

_MARKS = {
    Status.MISSING: "⏳",
    Status.DECLARED: "✅",
    Status.OBSERVING: "👁️",
    Status.READIED: "🎯",
    Status.MAY_DECLARE: "💬",
    Status.DORMANT: "💤",
}
_COVER = {
    Cover.HALF: "half cover",
    Cover.THREE_QUARTERS: "three-quarters cover",
    Cover.TOTAL: "total cover",
}


def mark(creature: CreatureView) -> str:
    return "💀" if creature.health is Health.DEAD else _MARKS.get(creature.status, "▫️")


def key_to_marks(creatures: Iterable[CreatureView]) -> str:
    shown = {creature.status for creature in creatures}
    return "  ".join(f"{sign} {status}" for status, sign in _MARKS.items() if status in shown)


def states(creature: CreatureView) -> list[str]:
    """Its conditions, with the reason why one that cannot act now is asked for an order."""
    return [
        f"{name} (ends in time to act)" if name in creature.ending else name
        for name in creature.conditions
    ]


def facts(creature: CreatureView) -> str:
    """All that the viewer knows of its state, as Markdown."""
    conditions = [name for name in states(creature) if name != Health.DEAD]
    parts = [_health(creature)]
    if creature.health is not Health.DEAD:
        parts += [
            f"AC {creature.ac}" if creature.ac is not None else "",
            creature.space.name if creature.space else "",
            f"{creature.height} ft up" if creature.height else "",
            f"riding {escape(creature.mount)}" if creature.mount else "",
            f"*{escape(', '.join(conditions))}*" if conditions else "",
            f"with {escape(listed(creature.engaged, most=3))}" if creature.engaged else "",
        ]
    return " · ".join(filter(None, parts))


def chance(probability: float) -> str:
    return "under 0.1%" if 0 < probability < 0.001 else f"{probability:.1%}"


def prospects(target: TargetView) -> str:
    """What matters in choosing a target, as plain text."""
    nearness = "engaged" if target.engaged else "apart"
    where = nearness if target.feet is None else f"{target.feet} ft"
    parts = (
        "yourself" if target.is_self else where,
        target.health,
        "" if target.hostile or target.is_self else "ally",
        _COVER.get(target.cover, ""),
        "flanking +2" if target.flanking else "",
        "❗ provokes" if target.provokes else "",
    )
    return " · ".join(filter(None, parts))


def joined(*parts: str) -> str:
    return " · ".join(filter(None, parts))


def gap(one: CreatureView, other: CreatureView) -> int:
    """Feet between two creatures. Without a map, those who are apart count as one move away."""
    if one.space and other.space:
        return max(distance(one.space, other.space), abs(one.height - other.height))
    return ADJACENT if other.name in one.engaged else 6 * ADJACENT


def by_group(creatures: Iterable[CreatureView]) -> dict[str, list[CreatureView]]:
    groups: dict[str, list[CreatureView]] = {}
    for creature in creatures:
        groups.setdefault(creature.group, []).append(creature)
    return groups


def names(some: Iterable[CreatureView], among: Sequence[CreatureView]) -> str:
    """Some creatures as plain text, by the name of their group where they are all of it."""
    sizes = Counter(creature.group for creature in among)
    named: list[str] = []
    for group, members in by_group(some).items():
        whole = len(members) == sizes[group] > 1
        named += [f"{len(members)} {group}"] if whole else [member.name for member in members]
    return listed(named, most=MOST_NAMED)


def _health(creature: CreatureView) -> str:
    if creature.hp is None or creature.health is Health.DEAD:
        return creature.health
    temporary = f" +{creature.temp_hp} temp" if creature.temp_hp else ""
    return f"{creature.hp}/{creature.max_hp} HP{temporary}"
