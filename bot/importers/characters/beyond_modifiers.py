"""D&D Beyond stores no totals, only modifiers. These are the ones in force.

Each is marked as it is used. Whatever stays unused, and is not known to be harmless, is named.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from bot.importers.characters.beyond_file import (
    Character,
    Class,
    Customisation,
    Entry,
    Item,
    Modifier,
    Stat,
    Uses,
)
from bot.importers.characters.found import PASSING, Found, Table
from bot.importers.characters.matching import feature_key, played_features
from bot.importers.characters.shapes import as_number
from rules.content import proficiency_for
from rules.content.items import identify
from rules.model import Ability, Recharge, Resource, modifier

ABILITIES = dict(enumerate(Ability, 1))
_PROFICIENCY_BONUS = 1
_RECHARGES: dict[int | str, Recharge] = {
    **dict.fromkeys((1, "1", "Short Rest"), Recharge.SHORT_REST),
    "Consumable": Recharge.NEVER,
}
_USUAL_MAXIMUM = 20
# The sheet takes these as the file has them. All else that a played feature does, the rules do.
_TOTALS = re.compile(
    r"(proficiency|expertise) .*|.*(armor|speed|movement|hit-points|-score|-ac-).*"
)
# A played feature's modifiers, for a file that does not say which feature they come from.
_SIGNATURES = {
    ("bonus", "saving-throws", 6): "aura of protection",
    ("bonus", "ranged-weapon-attacks", None): "archery",
    ("damage", "one-handed-melee-attacks", None): "dueling",
    ("bonus", "initiative", None): "alert",
    ("half-proficiency", "ability-checks", None): "jack of all trades",
    ("half-proficiency", "initiative", None): "jack of all trades",
}


@dataclass(eq=False)
class Held:
    """A modifier in force, and what it comes from."""

    modifier: Modifier
    source: str = ""
    from_class: Class | None = None
    from_item: Item | None = None
    used: bool = False


class Modifiers:
    def __init__(self, file: Character, found: Found) -> None:
        self._file, self._found = file, found
        self._features = {
            feature.id: (held, feature)
            for held in file.classes
            for feature in held.class_features
            if feature.id is not None
        }
        self.level = sum(held.level for held in file.classes)
        options = [*file.options.get("class", ()), *file.options.get("feat", ())]
        chosen = (entry.name for entry in (*file.feats, *filter(self.is_reached, options)))
        self.chosen = [name for name in chosen if not _is_switch(name)]
        self.played = played_features(found.classes, self.chosen, found.base)
        self.all = [held for held in self._in_force() if self._is_the_files_to_count(held)]
        self._by_subject: defaultdict[tuple[str, str], list[Held]] = defaultdict(list)
        for held in self.all:
            self._by_subject[held.modifier.type, held.modifier.sub_type].append(held)
        self._typed: defaultdict[int, dict[str, Customisation]] = defaultdict(dict)
        for entry in file.character_values:
            self._typed[entry.type_id].setdefault(entry.value_id, entry)
        self._typed_used: set[tuple[int, str]] = set()
        self.by_hand: list[Table] = []  # modifiers of a pack, which belong to no feature

    def take(self, kind: str, *subjects: str, restricted: bool = False) -> list[Held]:
        """Those that always hold and are plain numbers, which now count as used.

        A penalty is taken whatever its restriction says, and so is all else if `restricted`.
        """
        taken = [
            held
            for subject in subjects
            for held in self._by_subject.get((kind, subject), ())
            if (restricted or held.modifier.value < 0 or not held.modifier.restriction.strip())
            and not held.modifier.dice.dice_string
            and set(held.modifier.bonus_types) <= {_PROFICIENCY_BONUS}
        ]
        for held in taken:
            held.used = True
        return taken

    def worths(self, kind: str, *subjects: str, restricted: bool = False) -> list[int]:
        return [self.worth(h.modifier) for h in self.take(kind, *subjects, restricted=restricted)]

    def bonus(self, *subjects: str, restricted: bool = False) -> int:
        return sum(self.worths("bonus", *subjects, restricted=restricted))

    def worth(self, bonus: Modifier) -> int:
        worth = bonus.value + (self.ability_modifier(bonus.stat_id) if bonus.stat_id else 0)
        return worth + proficiency_for(self.level) * (_PROFICIENCY_BONUS in bonus.bonus_types)

    def typed(self, type_id: int, about: str | None = None, of_kind: str = "") -> int | None:
        """A number that the player typed into the Customize panel. It now counts as used."""
        entries = self._typed[type_id]
        entry = next(iter(entries.values()), None) if about is None else entries.get(about)
        if entry is None or (of_kind and entry.value_type_id not in ("", of_kind)):
            return None
        worth = {"true": 1, "false": 0}.get(str(entry.value).lower(), as_number(entry.value))
        if worth is not None:
            self._typed_used.add((type_id, entry.value_id))
        return worth

    def counter(self, name: str, uses: Uses | None) -> list[Resource]:
        if uses is None:
            return []
        most = uses.max_uses
        if uses.stat_modifier_uses_id:
            most = max(1, most + self.ability_modifier(uses.stat_modifier_uses_id))
        if uses.use_proficiency_bonus:
            most += proficiency_for(self.level)
        recharge = _RECHARGES.get(uses.reset_type, Recharge.LONG_REST)
        return [Resource(name, most, recharge)] if most > 0 else []

    def unused_customisations(self) -> list[Customisation]:
        entries = self._file.character_values
        return [each for each in entries if (each.type_id, each.value_id) not in self._typed_used]

    def ability_modifier(self, stat_id: int) -> int:
        return modifier(self.scores[ABILITIES[stat_id]])

    @cached_property
    def scores(self) -> dict[Ability, int]:
        return {ability: self._score(stat_id) for stat_id, ability in ABILITIES.items()}

    def is_reached(self, entry: Entry | Modifier) -> bool:
        """A file keeps what was chosen at a level that the character has since gone back from."""
        if entry.component_id not in self._features:
            return True
        held, feature = self._features[entry.component_id]
        return feature.level <= held.level

    def _score(self, stat_id: int) -> int:
        ability = ABILITIES[stat_id]
        subject = f"{ability.lower()}-score"
        bonuses = [held.modifier for held in self.take("bonus", subject, restricted=True)]
        floors = [held.modifier.value for held in self.take("set", subject, restricted=True)]
        if typed := _stat(self._file.override_stats, stat_id):
            return typed
        base = _stat(self._file.stats, stat_id)
        earned = base + sum(bonus.value for bonus in bonuses)
        if earned > (most := max(base, self._maximum(stat_id, bonuses))):
            self._found.doubt(f"{ability} adds up to {earned}, over its maximum of {most}")
        return max([min(earned, most) + _stat(self._file.bonus_stats, stat_id), *floors])

    def _maximum(self, stat_id: int, bonuses: list[Modifier]) -> int:
        raises = (
            held.modifier for held in self.take("bonus", "ability-score-maximum", restricted=True)
        )
        raised = _USUAL_MAXIMUM + sum(m.value for m in raises if m.stat_id in (stat_id, None))
        stated = (re.search(r"max\D{0,20}(\d\d)", bonus.restriction, re.I) for bonus in bonuses)
        champion = any((c.name, c.level) == ("Barbarian", 20) for c in self._file.classes)
        return max(raised, 24 * champion, *(int(most[1]) for most in stated if most))

    def _in_force(self) -> Iterator[Held]:
        file = self._file
        # Under the 2024 rules a background's increases take the place of an older race's.
        displaced = any("Ability Score" in feat.name for feat in file.background_feats)
        givers = {"race": file.race.racial_traits, "feat": file.feats}
        for source, granted in file.modifiers.items():
            entries = (*givers.get(source, ()), *file.options.get(source, ()))
            names = {entry.id: entry.name for entry in entries if entry.id is not None}
            for each in granted:
                if source == "class":
                    yield from self._from_a_class(each, names)
                elif source == "condition":
                    continue  # the conditions themselves are named
                elif source != "item" and not (
                    source == "race" and displaced and each.sub_type.endswith("-score")
                ):
                    yield Held(each, names.get(each.component_id or 0, ""))
        # The file's own list for items includes those that lie in the backpack.
        for item in file.inventory:
            if item.equipped or not item.definition.can_equip:
                yield from (
                    Held(each, item.definition.name, from_item=item) for each in item.powers
                )

    def _from_a_class(self, granted: Modifier, options: dict[int, str]) -> Iterator[Held]:
        if granted.component_id not in self._features:
            name = options.get(granted.component_id or 0, "")
            if not name or name in self.chosen or _is_switch(name):
                yield Held(granted, name)
            return
        held, feature = self._features[granted.component_id]
        first = held.is_starting_class or len(self._file.classes) == 1
        if self.is_reached(granted) and (first or granted.available_to_multiclass):
            yield Held(granted, feature.name, held)

    def _is_the_files_to_count(self, held: Held) -> bool:
        granted = held.modifier
        if _is_switch(held.source) or (granted.lasts and not held.from_item):
            self._found.note(PASSING, held.source.removeprefix("Activate ") or granted.sub_type)
            return False
        if granted.lasts:
            return False  # an item's power that has to be used, and the item is named
        name = held.source or _SIGNATURES.get((granted.type, granted.sub_type, granted.stat_id), "")
        ours = feature_key(name) in self.played
        if held.from_item:
            on_blows = granted.type == "damage" or "weapon-attacks" in granted.sub_type
            ours = on_blows and identify(name, self._found.base).entry is not None
        return not ours or bool(_TOTALS.fullmatch(f"{granted.type} {granted.sub_type}"))


def _is_switch(name: str) -> bool:
    """An option with which a player turns a feature on for a while."""
    return name.startswith("Activate ")


def _stat(stats: list[Stat], stat_id: int) -> int:
    return next((stat.value or 0 for stat in stats if stat.id == stat_id), 0)
