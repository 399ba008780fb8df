"""D&D Beyond stores no totals, only modifiers. These are the ones in force."""

from collections.abc import Iterator
from functools import cached_property

from bot.importers.characters.beyond_file import Character, Class, Modifier, Stat
from bot.importers.characters.shapes import as_number
from rules.model import Ability, modifier

ABILITIES = dict(enumerate(Ability, 1))


class Modifiers:
    def __init__(self, file: Character) -> None:
        self._file = file
        self._features = {
            feature.id: (held, feature.level)
            for held in file.classes
            for feature in held.class_features
            if feature.id is not None
        }
        self.all = list(self._in_force())
        self.level = sum(held.level for held in file.classes)

    def of(self, kind: str, subject: str) -> list[Modifier]:
        return [m for m in self.all if m.type == kind and m.sub_type == subject]

    def subjects(self, kind: str) -> set[str]:
        return {m.sub_type for m in self.all if m.type == kind and not m.restriction.strip()}

    def worth(self, bonus: Modifier) -> int:
        return bonus.value + (self.ability_modifier(bonus.stat_id) if bonus.stat_id else 0)

    def bonus(self, *subjects: str) -> int:
        """Their sum. A bonus that holds only sometimes is passed over, but a penalty is not."""
        return sum(
            self.worth(m)
            for subject in subjects
            for m in self.of("bonus", subject)
            if m.value < 0 or not m.restriction.strip()
        )

    def ability_modifier(self, stat_id: int) -> int:
        return modifier(self.scores[ABILITIES[stat_id]])

    @cached_property
    def scores(self) -> dict[Ability, int]:
        return {ability: self._score(stat_id) for stat_id, ability in ABILITIES.items()}

    def granting_class(self, granted: Modifier) -> Class | None:
        feature = granted.component_id
        return self._features[feature][0] if feature in self._features else None

    def _score(self, stat_id: int) -> int:
        if typed := _stat(self._file.override_stats, stat_id):
            return typed
        subject = f"{ABILITIES[stat_id].lower()}-score"
        earned = _stat(self._file.stats, stat_id) + _stat(self._file.bonus_stats, stat_id)
        earned += sum(m.value for m in self.of("bonus", subject))
        return max([earned, *(m.value for m in self.of("set", subject))])

    def _in_force(self) -> Iterator[Modifier]:
        for source in ("race", "background", "feat"):
            yield from self._file.modifiers.get(source, ())
        yield from filter(self._earned, self._file.modifiers.get("class", ()))
        # The file's own list for items includes those that lie in the backpack.
        for item in self._file.inventory:
            if item.equipped:
                yield from item.powers

    def _earned(self, granted: Modifier) -> bool:
        if granted.component_id not in self._features:
            return True
        held, level = self._features[granted.component_id]
        first = held.is_starting_class or len(self._file.classes) == 1
        return level <= held.level and (first or granted.available_to_multiclass)


def _stat(stats: list[Stat], stat_id: int) -> int:
    return next((stat.value or 0 for stat in stats if stat.id == stat_id), 0)


def typed_over(file: Character, type_id: int, about: str | None = None) -> int | None:
    """A number that the player typed into the sheet's Customize panel."""
    for entry in file.character_values:
        if entry.type_id == type_id and about in (None, entry.value_id):
            return as_number(entry.value)
    return None
