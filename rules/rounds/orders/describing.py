"""An order in words, naming only those whom the reader may know of."""

from collections import Counter
from collections.abc import Collection, Iterable
from itertools import cycle, groupby, islice

from rules.grid import Space
from rules.mechanics import repertoire
from rules.mechanics.attacks import COVER_NAMES
from rules.mechanics.ordinary_actions import MOUNT
from rules.mechanics.scene import Scene
from rules.model import (
    FRIENDLY_CUES,
    OPEN_HEADINGS,
    Action,
    Cost,
    Creature,
    Cue,
    Deed,
    Heading,
    Move,
    Order,
    Point,
    Tag,
    Trigger,
)
from rules.names import fold, listed, titled
from rules.refusals import Refusal
from rules.rounds import naming
from rules.rounds.orders.deeds import ANYONE
from rules.rounds.orders.options import MANNERS
from rules.rounds.orders.reading import IMPROVISE, finds_another

_MOST_NAMED = 5
_COSTS = {Cost.BONUS: " (bonus)", Cost.EXTRA: " (extra action)", Cost.LEGENDARY: " (legendary)"}


class Describer:
    def __init__(self, scene: Scene, known: Collection[int] | None = None) -> None:
        """`known` is None for a reader who may know of everyone in the order."""
        self.scene, self.known = scene, known

    def order(self, creature: Creature, order: Order) -> str:
        draft = order.draft
        each = (self.deeds(creature, order, list(same)) for _, same in groupby(order.deeds, _group))
        doing = [self._named(text, len(list(same))) for text, same in groupby(each) if text]
        if order.gives_up_action:
            doing.append("wait")
        if draft.parry:
            doing.append(f"keep {draft.parry} to parry")
        if order.move is not None:
            retreats = order.move.heading in (Heading.AWAY, *OPEN_HEADINGS)
            retreats |= any(deed.action == MOUNT.name for deed in order.deeds)
            last = draft.first == "act" or (retreats and not draft.first)
            doing.insert(len(doing) if last else 0, self.move(order.move))
        text = "; ".join(filter(None, doing)) or ("" if draft.note else "Delay")
        note = f"“{' '.join(draft.note.split())}”" if draft.note else ""
        if not text and order.trigger is None:  # the note is all that it does
            text, note = note, ""
        if riders := list(self._riders(order)):
            text += f" ({', '.join(riders)})"
        any_other = order.any_enemy and fold(draft.target) not in ANYONE
        if order.fallback or any_other or order.otherwise:
            others = "any enemy" if any_other else self.names(order.fallback, "or")
            spare = (
                self.deeds(creature, order, [*order.instead]) if order.instead else order.otherwise
            )
            text += f"; failing that, {', or else '.join(filter(None, [others, spare]))}"
        if self._finds_another(creature, order):
            text += "; if its target is gone, the nearest enemy"
        if order.trigger is not None:
            text = f"Ready: when {self.trigger(order.trigger)}, {text}"
        return "; ".join(filter(None, [text, note]))

    def deeds(self, creature: Creature, order: Order, deeds: list[Deed]) -> str:
        first = deeds[0]
        if first.action == IMPROVISE:
            return ""
        if first.action == "Door":
            return f"open or close the door at {self.place(first.square)}".removesuffix(" at ")
        parts = []
        for (aim, square), same in groupby(deeds, lambda deed: (deed.targets, deed.square)):
            names = [self._named(name, len(list(run))) for name, run in groupby(same, _title)]
            at = self.place(square) or self._aim(creature, order, first, aim)
            parts.append(", ".join(names) + (f" → {at}" if at and aim != (creature.id,) else ""))
        routine = f"{first.part_of}: " if first.part_of else ""
        return routine + ", ".join(parts) + _COSTS.get(first.cost, "")

    def move(self, move: Move) -> str:
        where = self.place(move.square) or self.names(move.targets, "and")
        match move.heading:
            case Heading.STAND:
                return "stand up"
            case Heading.STAY:
                return "stay put"
            case Heading.LATER:
                return "move later"
            case Heading.SCATTER | Heading.COVER | Heading.FLEE:
                return move.heading
            case _:
                if move.height is not None:
                    level = f"{move.height} feet up" if move.height else "ground level"
                    where = f"{where}, at {level}" if where else level
                return f"{'back' if move.backward else 'move'} {move.heading} {where}"

    def trigger(self, trigger: Trigger) -> str:
        if trigger.cue is Cue.OTHER:
            return f"“{trigger.words}”"
        anyone = "a friend" if trigger.cue in FRIENDLY_CUES else "an enemy"
        does = f"comes within {trigger.feet} feet" if trigger.feet else trigger.cue
        whom = self.names(trigger.victims, "or")
        return f"{self.names(trigger.subjects, 'or') or anyone} {does} {whom}".strip()

    def place(self, square: Point | None) -> str:
        return Space(*square).name if square else ""

    def names(self, ids: Iterable[int], last: str) -> str:
        wanted = [key for key in dict.fromkeys(ids) if key in self.scene.creatures]
        shown = [self.scene[key] for key in wanted if self._knows(key)]
        names = [creature.name for creature in shown]
        if len(names) > _MOST_NAMED and len(set(map(naming.stem, names))) < len(names):
            everyone = naming.roll_call(shown, _MOST_NAMED, crowd=2)
            return f"any of {everyone}" if last == "or" else everyone
        return listed(names, last, most=_MOST_NAMED) or ("someone unseen" if wanted else "")

    def _aim(self, creature: Creature, order: Order, deed: Deed, ids: tuple[int, ...]) -> str:
        """Says whether it takes all of its targets, or whichever it can reach."""
        action = self._action(creature, order, deed) if len(set(ids)) > 1 else None
        if action is None or not (action.area or action.targets >= len(ids)):
            anyone = len(ids) > 1 and fold(order.draft.target) in ANYONE
            if action and action.targets > 1 and not anyone:
                return f"the nearest {action.targets} of {self.names(ids, 'and')}"
            return "any enemy" if anyone else self.names(ids, "or")
        named = all(key in self.scene.creatures and self._knows(key) for key in ids)
        if Tag.REPEATS in action.tags and named:
            shares = Counter(islice(cycle(ids), action.targets))
            return listed(self._named(self.scene[key].name, n) for key, n in shares.items())
        return self.names(ids, "and")

    def _action(self, creature: Creature, order: Order, deed: Deed) -> Action | None:
        try:
            return repertoire.of_deed(creature, deed, order.using, self.scene.rules)
        except Refusal:
            return None

    def _finds_another(self, creature: Creature, order: Order) -> bool:
        aimed = (deed for deed in order.deeds if deed.targets and self.scene.rules.quick_pace)
        actions = (self._action(creature, order, deed) for deed in aimed)
        return any(action and finds_another(self.scene, order, action) for action in actions)

    def _knows(self, key: int) -> bool:
        return self.known is None or key in self.known

    def _named(self, title: str, count: int) -> str:
        return f"{title} ×{count}" if count > 1 else title

    def _riders(self, order: Order) -> Iterable[str]:
        if order.draft.vital:
            yield "vital strike"
        yield from map(titled, order.using)
        yield from (word for field, word in MANNERS.items() if getattr(order, field))
        yield from (modifier.words for modifier in order.modifiers)
        if order.using and order.draft.level and not any(deed.level for deed in order.deeds):
            yield f"level {order.draft.level}"
        if order.cover:
            yield COVER_NAMES[order.cover]
        if order.draft.flanking and self.scene.grid is None:
            yield "flanking"
        if order.draft.first == "move":
            yield "moving first"


def _group(deed: Deed) -> int:
    return deed.group


def _title(deed: Deed) -> str:
    return f"level {deed.level} {deed.action}" if deed.level else deed.action
