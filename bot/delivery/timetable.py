"""When each fight next needs a pass. Nearly every running fight has a letter that can wait."""

import heapq
from datetime import datetime

_SPARE_ENTRIES = 1000


class Timetable:
    def __init__(self) -> None:
        self._due: dict[int, datetime] = {}
        self._heap: list[tuple[datetime, int]] = []  # with those that have since been moved

    @property
    def first(self) -> datetime | None:
        while self._heap:
            when, fight = self._heap[0]
            if self._due.get(fight) == when:
                return when
            heapq.heappop(self._heap)
        return None

    def add(self, fight: int, when: datetime) -> None:
        """A fight that is on it already keeps the earlier time."""
        if fight in self._due and self._due[fight] <= when:
            return
        self._due[fight] = when
        heapq.heappush(self._heap, (when, fight))
        if len(self._heap) > 2 * len(self._due) + _SPARE_ENTRIES:
            self._heap = sorted((due, each) for each, due in self._due.items())

    def take(self, now: datetime) -> int | None:
        """The fight that has been due longest."""
        if (first := self.first) is None or first > now:
            return None
        fight = heapq.heappop(self._heap)[1]
        del self._due[fight]
        return fight
