"""Seeded choices that hold still while the rules around them change."""

from collections.abc import Iterable
from dataclasses import dataclass
from hashlib import blake2b
from typing import TypeVar

T = TypeVar("T")


@dataclass(frozen=True)
class Luck:
    """Each choice is a hash of what it is for, so making one more changes no other.

    Candidates are ranked by their own hashes. So their order is of no account, and a new one
    changes only those choices that it wins.
    """

    key: str

    def of(self, *topic: object) -> "Luck":
        return Luck("|".join(map(str, (self.key, *topic))))

    def number(self, topic: object) -> int:
        digest = blake2b(f"{self.key}|{topic}".lower().encode(), digest_size=6).digest()
        return int.from_bytes(digest, "big")

    def chance(self, topic: str, share: float) -> bool:
        return self.number(topic) % 1000 < share * 1000

    def shuffled(self, topic: str, candidates: Iterable[T]) -> list[T]:
        return sorted(candidates, key=self.of(topic).number)

    def pick(self, topic: str, candidates: Iterable[T]) -> T:
        return min(candidates, key=self.of(topic).number)

    def maybe(self, topic: str, share: float, candidates: Iterable[str]) -> str:
        if not self.chance(topic, share):
            return ""
        return min(candidates, key=self.of(topic).number, default="")
