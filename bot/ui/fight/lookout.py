"""The views that a panel asks for as it needs them, since each takes a while."""

from collections.abc import Sequence

from bot.services import Seat
from rules import views
from rules.model import Aim
from rules.views.types import ActionView, SpotView, Suggestion, TargetView

MOST_SUGGESTED = 3


class Lookout:
    def __init__(self, seat: Seat, who: str) -> None:
        self._about = seat.fight, seat.actor, who
        self._targets: dict[str, Sequence[TargetView]] = {}

    def suggestions(self, most: int = MOST_SUGGESTED) -> Sequence[Suggestion]:
        return views.suggestions(*self._about, most)

    def targets(self, action: ActionView | None) -> Sequence[TargetView]:
        if action is None or action.aim is Aim.SELF:
            return ()
        if action.name not in self._targets:
            self._targets[action.name] = views.target_views(*self._about, action.name)
        return self._targets[action.name]

    def spots(self, action: ActionView) -> Sequence[SpotView]:
        placed = action.has_area or action.aim is Aim.SQUARE
        return views.aim_spots(*self._about, action.name) if placed else ()

    def ruled_out_by(self, action: ActionView | None) -> frozenset[str]:
        return views.ruled_out_by(*self._about, action.name) if action else frozenset()

    def flanks(self) -> Sequence[SpotView]:
        return views.flanking_spots(*self._about)

    def hiding_spot(self, target: str) -> str:
        return views.hiding_spot(*self._about, target)

    def odds(self, weapon: ActionView | None) -> Sequence[str]:
        return views.attack_odds(*self._about, weapon.name) if weapon else ()

    def ways(self) -> tuple[list[SpotView], list[SpotView]]:
        return views.ways_view(*self._about)
