"""Random packs, drawn from the format's own schema so that a new field is tried at once."""

import copy
from contextlib import suppress
from functools import cache

from pydantic import ValidationError

from rules.packs import KINDS, BadPack, Pack, built_in, pack_from, pack_of
from rules.packs.checking import code_in, faults_of, spells_in
from rules.packs.files import models_in

CONDITIONS = ("hexed", "warded", "sodden")
SPELLS = ("brew one", "brew two", "brew three", "brew four")
FEATURES = ("knack", "gift", "quirk")

_DICE = ("1d4", "2d6+1", "1d8-3", "-1d4", "10d10", "proficiency", "damage", "amount", "con")
_WORDS = {
    "spells": ("web", "shield"),
    **dict.fromkeys(("dice", "per_level", "table", "add", "healing", "temp_hp", "reduce"), _DICE),
    **dict.fromkeys(("damage", "ongoing"), (*_DICE, "1d6 fire", "3 cold", "2d4 piercing")),
    **dict.fromkeys(("time", "duration", "lasts", "longer"), ("1 round", "1 minute", "forever")),
    **dict.fromkeys(("text", "note", "ruling", "tell"), ("glows", "{0} %s “x”\n\\ \"'''")),
    **dict.fromkeys(("name", "label", "pool"), ("Spark", "Ki", "Knack")),
    **dict.fromkeys(("of", "against", "choice", "choices"), ("fire", "chosen", "all", "hexed")),
}
_STANDARD = ("prone", "stunned", "invisible", "restrained", "frightened", "charmed", "grappled")
#: They change what an entry is called or whether it can be had, and not how it plays.
_NOT_DRAWN = ("title", "aliases", "retired")
_ODDITIES = (None, True, -1, 0.5, 1e300, 10**30, "", " ", "\0", "\ud800", "x" * 9000, "[key]")
_ODDITIES += ([], [[]], {}, {"": {}}, [None], ["fire"] * 30, "999d999", "1d0", "٣d٦", "int")


@cache
def _schema():
    return Pack.model_json_schema()["$defs"]


@cache
def models():
    found = list(KINDS.values())
    for model in found:
        held = (m for field in model.model_fields.values() for m in models_in(field.annotation))
        found += [each for each in dict.fromkeys(held) if each not in found]
    return {model.__name__: model for model in found}


class Inventor:
    def __init__(self, rng):
        self.rng = rng
        self.known = {*built_in().passives, *CONDITIONS, *FEATURES}
        self.names = [*CONDITIONS * 3, *(name for name in _STANDARD if name in self.known)]

    def tables(self):
        """A sound pack, as plain data."""
        keys = {"spell": SPELLS, "feature": FEATURES, "condition": CONDITIONS, "item": ("charm",)}
        return {kind: {key: self.entry(kind, key) for key in keys[kind]} for kind in keys}

    def pack(self):
        return pack_from(self.tables())

    def entry(self, kind, key):
        def fits(entry):
            entry, ours = entry.keyed(key), built_in()
            unknown = [name for _, name in spells_in(entry) if not ours.find_spell(name)]
            return not [*code_in(entry, ours.passives), *faults_of(entry, self.known), *unknown]

        if kind == "spell":
            start = {"level": self.rng.randrange(4), "range": 60, "duration": "1 minute"}
            likely = ("damage", "effects", "save", "area", "zone", "triggers")
        else:
            start, likely = {}, ("modifiers", "triggers", "triggers", "actions", "uses")
        return self.table(KINDS[kind].__name__, start, likely, fits)

    def override(self, entry):
        """Fields for a built-in entry, whose script may count on those that it had."""

        def fits(changed):
            with suppress(BadPack):
                return built_in().layered(pack_of([changed.keyed(entry.key)]))

        start = {"replaces": True} if self.rng.random() < 0.2 else {}
        start |= {"level": entry.level} if entry.kind == "spell" else {}
        own = sorted(entry.stated.keys() - {*_NOT_DRAWN})
        likely = self.rng.sample(own, min(3, len(own)))
        return self.table(type(entry).__name__, start, likely, fits)

    def table(self, name, start=(), likely=(), fits=lambda _: True):
        """Grown a field at a time, keeping those that leave it sound."""
        model, schema, rng = models()[name], _schema()[name], self.rng
        fields = {k: v for k, v in schema["properties"].items() if k not in _NOT_DRAWN}

        def is_sound(table):
            with suppress(ValidationError):
                return fits(model.model_validate(table))

        def drawn(names):
            return {field: self.value(fields[field], field) for field in names}

        table = dict(start) | drawn(schema.get("required", ()))
        for _ in range(40):
            if is_sound(table):
                break
            if is_sound(more := table | drawn([rng.choice(list(fields))])):
                table = more
        wanted = [field for field in likely if rng.random() < 0.6]
        most = min(len(fields), 1 + len(fields) // 8)
        for field in (*wanted, *rng.sample(list(fields), rng.randint(1, most))):
            if is_sound(more := table | drawn([field])):
                table = more
        return table

    def value(self, schema, field):
        rng = self.rng
        if "$ref" in schema:
            name = schema["$ref"].rpartition("/")[2]
            return self.table(name) if name in models() else self.value(_schema()[name], field)
        if "anyOf" in schema:
            return self.value(rng.choice([s for s in schema["anyOf"] if s != _NULL]), field)
        if "enum" in schema or "const" in schema:
            return rng.choice(schema.get("enum") or [schema["const"]])
        match rng.choice(schema["type"]) if isinstance(schema["type"], list) else schema["type"]:
            case "array":
                return [self.value(schema["items"], field) for _ in range(rng.randint(0, 2))]
            case "object":
                key = rng.choice(("1", "3", "5", "hp", "level", "cr", "str", "int score"))
                return {key: self.value(schema["additionalProperties"], field)}
            case "boolean":
                return not schema.get("default") if rng.random() < 0.8 else False
            case "string":
                return rng.choice(_WORDS.get(field, self.names))
            case "number":
                return rng.choice((0, 0.5, 1, 2, schema.get("minimum"), schema.get("maximum")))
        ends = (schema.get("minimum", -10_000), schema.get("maximum", 10_000))
        return rng.choice(ends if rng.random() < 0.1 else (-5, 0, 1, 2, 3, 5, 10, 15, 30))


_NULL = {"type": "null"}


def damaged(document, rng):
    """With a few of its values or keys changed for odd ones, or for others of its own."""
    document = copy.deepcopy(document)
    for _ in range(rng.randint(1, 3)):
        places = list(_places(document))
        (holder, key), (other, its_key) = rng.choice(places), rng.choice(places)
        odd = copy.deepcopy(rng.choice(_ODDITIES) if rng.random() < 0.7 else other[its_key])
        if isinstance(holder, dict) and isinstance(odd, str) and rng.random() < 0.3:
            holder[odd] = holder.pop(key)
        else:
            holder[key] = odd
    return document


def _places(value):
    inside = value.items() if isinstance(value, dict) else enumerate(value)
    for key, inner in inside:
        yield value, key
        if isinstance(inner, dict | list):
            yield from _places(inner)
