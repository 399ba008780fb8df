"""One step from a format to the next: rewrites by class, and aliases for ids."""

from collections import defaultdict
from collections.abc import Callable

from bot.formats.released import Json, Release

Rewrite = Callable[[Json], None]

# The fields that hold an id, a list of ids, or a mapping from ids.
ID_FIELDS = {
    "Action": {"script": "entry", "uses": "resource", "name": "action"},
    "Build": {"feats": "entry", "spells": "action", "weapons": "gear", "armor": "gear"},
    "Casting": {"spell": "action"},
    "ClassLevel": {"name": "class", "subclass": "class"},
    "Creature": {"choices": "entry", "spent": "resource"},
    "Deed": {"action": "action"},
    "Double": {"spent": "resource"},
    "Effect": {"name": "entry", "tied_to": "entry"},
    "HouseRules": {"off": "switch"},
    "Only": {"having": "entry"},
    "Order": {"using": "entry", "otherwise": "action"},
    "Payload": {"script": "entry"},
    "Resource": {"name": "resource"},
    "Sheet": {"features": "entry", "condition_immunities": "entry"},
    "Spellcasting": {"spells": "action", "pool": "resource"},
    "Vitals": {"choices": "entry", "spent": "resource"},
    "_Condition": {"name": "entry"},
    "_File": {"reactions": "entry", "spent": "resource"},
}


class Step:
    """Classes and fields go by the names that they had in the older format."""

    def __init__(self) -> None:
        #: Old ids and their new ones, by kind. The values of an enum are of its class's kind.
        self.aliases: dict[str, dict[Json, Json]] = defaultdict(dict)
        #: Ids that are gone, and that a rewrite takes out of whatever holds them.
        self.retired: dict[str, set[str]] = defaultdict(set)
        self._rewrites: dict[str, list[Rewrite]] = defaultdict(list)

    def rewrites(self, shape: str) -> Callable[[Rewrite], Rewrite]:
        """Marks a function that edits the JSON of one object, wherever its class is stored.

        The object's ids, and the objects inside it, have been upgraded already.
        """

        def register(rewrite: Rewrite) -> Rewrite:
            self._rewrites[shape].append(rewrite)
            return rewrite

        return register

    def rename_field(self, shape: str, old: str, new: str) -> None:
        @self.rewrites(shape)
        def rename(fields: Json) -> None:
            if old in fields:
                fields[new] = fields.pop(old)

    def rename_id(self, kind: str, old: Json, new: Json) -> None:
        self.aliases[kind][old] = new

    def apply(self, older: Release, root: str, value: Json) -> Json:
        return older.walk(root, value, self._visit)

    def _visit(self, shape: str, value: Json) -> Json:
        if not isinstance(value, dict):
            return self._aliased(shape, value)
        for field, kind in ID_FIELDS.get(shape, {}).items():
            if field in value:
                value[field] = self._aliased(kind, value[field])
        for rewrite in self._rewrites.get(shape, ()):
            rewrite(value)
        return value

    def _aliased(self, kind: str, held: Json) -> Json:
        if not (aliases := self.aliases.get(kind)):
            return held
        if isinstance(held, list):
            return [self._aliased(kind, each) for each in held]
        if isinstance(held, dict):
            return {aliases.get(key, key): each for key, each in held.items()}
        return aliases.get(held, held)
