"""What the autopilot has decided for one creature, as an Order and as the words for it."""

from dataclasses import dataclass, field
from typing import NamedTuple

from rules.grid import Point, Space
from rules.mechanics.scene import Scene
from rules.model import Action, Cost, Creature, Draft, Heading, Move, Order
from rules.rounds.orders.deeds import Request, Targets
from rules.rounds.orders.reading import deeds_of


class Aimed(NamedTuple):
    action: Action
    targets: tuple[Creature, ...] = ()
    square: Point | None = None

    @property
    def at(self) -> str:
        if self.square is not None:
            return Space(*self.square).name
        return ", ".join([target.name for target in self.targets])

    @property
    def aim(self) -> Targets:
        ids = () if self.square else tuple([target.id for target in self.targets])
        return Targets(ids, self.square, listed=len(ids) > 1)


@dataclass(slots=True)
class Plan:
    deeds: dict[Cost, list[Aimed]] = field(default_factory=dict)
    move: Move | None = None
    move_words: str = ""
    using: str = ""
    any_enemy: bool = False  # will do, if its target is gone
    or_dash: bool = False
    waits: bool = False

    @property
    def surges(self) -> bool:
        """Whether its extra action is the action over again."""
        return Cost.EXTRA in self.deeds and self.deeds[Cost.EXTRA] == self.deeds[Cost.ACTION]

    def add(self, cost: Cost, deed: Aimed) -> None:
        self.deeds.setdefault(cost, []).append(deed)

    def go_to(self, square: Point) -> None:
        self.move, self.move_words = Move(Heading.TO, square), Space(*square).name

    def go_toward(self, other: Creature) -> None:
        self.move = Move(Heading.TOWARD, targets=(other.id,))
        self.move_words = f"toward {other.name}"

    def back_from(self, other: Creature) -> None:
        self.move = Move(Heading.AWAY, targets=(other.id,), backward=True)
        self.move_words = f"back from {other.name}"

    def go_up(self, height: int) -> None:
        self.move, self.move_words = Move(Heading.TO, height=height), f"up {height}"

    def take_cover(self) -> None:
        self.move, self.move_words = Move(Heading.COVER), "take cover"

    def stand(self) -> None:
        self.move, self.move_words = Move(Heading.STAND), "stand"

    def names(self) -> list[str]:
        """The actions and options that it calls on."""
        actions = [deed.action.name for deeds in self.deeds.values() for deed in deeds]
        return [*actions, self.using] if self.using else actions

    def order(self, scene: Scene, me: Creature) -> Order:
        """Just what reading its draft would give, without looking up any name."""
        main = self.deeds[Cost.ACTION][0] if Cost.ACTION in self.deeds else None
        target = main.at if main else ""
        wanted = []
        words: dict[Cost, str] = {}
        for cost, deeds in self.deeds.items():
            phrases = []
            for deed in deeds:
                apart = deed is not main and deed.at not in ("", target)
                wanted.append(Request(deed.action, cost, deed.aim if apart else None))
                called = deed.action.called
                phrases.append(f"{called} on {deed.at}" if apart else called)
            words[cost] = ", ".join(phrases)
        return Order(
            self._draft(words, target),
            tuple(deeds_of(scene, me, wanted, main.aim if main else Targets())),
            self.move,
            any_enemy=self.any_enemy,
            otherwise="Dash" if self.or_dash else "",
            using=(self.using.lower(),) if self.using else (),
            gives_up_action=self.waits,
            wave=scene.fight.wave,
        )

    def _draft(self, words: dict[Cost, str], target: str) -> Draft:
        action = words.get(Cost.FREE), words.get(Cost.ACTION), "wait" * self.waits
        return Draft(
            action=", ".join(filter(None, action)),
            target=target,
            move=self.move_words,
            bonus=words.get(Cost.BONUS, ""),
            extra=words.get(Cost.EXTRA, ""),
            legendary=words.get(Cost.LEGENDARY, ""),
            using=self.using,
            fallback=", ".join(["any"] * self.any_enemy + ["dash"] * self.or_dash),
            first="move" if self.move and self.move.backward else None,
        )
