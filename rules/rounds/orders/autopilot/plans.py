"""What the autopilot has decided for one creature, and the Draft that says so."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from rules.grid import Point, Space
from rules.model import Action, Cost, Creature, Draft


class Aimed(NamedTuple):
    action: Action
    targets: tuple[Creature, ...] = ()
    square: Point | None = None

    @property
    def at(self) -> str:
        if self.square is not None:
            return Space(*self.square).name
        return ", ".join(target.name for target in self.targets)


@dataclass
class Plan:
    deeds: dict[Cost, list[Aimed]] = field(default_factory=dict)
    move: str = ""
    first: Literal["move", "act"] | None = None
    using: str = ""
    fallback: str = ""
    waits: bool = False

    def add(self, cost: Cost, deed: Aimed) -> None:
        self.deeds.setdefault(cost, []).append(deed)

    def names(self) -> list[str]:
        """The actions and options that it calls on."""
        actions = [deed.action.name for deeds in self.deeds.values() for deed in deeds]
        return [*actions, self.using] if self.using else actions

    def draft(self) -> Draft:
        main = self.deeds.get(Cost.ACTION)
        target = main[0].at if main else ""

        def words(cost: Cost) -> list[str]:
            return [
                deed.action.name if deed.at in ("", target) else f"{deed.action.name} on {deed.at}"
                for deed in self.deeds.get(cost, ())
            ]

        return Draft(
            action=", ".join(words(Cost.FREE) + words(Cost.ACTION) + ["wait"] * self.waits),
            target=target,
            move=self.move,
            bonus=", ".join(words(Cost.BONUS)),
            extra=", ".join(words(Cost.EXTRA)),
            legendary=", ".join(words(Cost.LEGENDARY)),
            using=self.using,
            fallback=self.fallback,
            first=self.first,
        )
