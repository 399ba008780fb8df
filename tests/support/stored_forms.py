"""What this release stores, and whether it can still read all that each earlier one could write."""

import json
from itertools import product

from pydantic import TypeAdapter, ValidationError
from pydantic.json_schema import GenerateJsonSchema

from bot import formats
from bot.formats.released import FOLDER, shape_name
from bot.formats.upgrades import UPGRADES
from bot.importers.characters import own
from bot.store import codec, history
from bot.store.outbox import Errand
from rules import content
from rules.characters import Build, progression, sheet_of
from rules.mechanics import reactions, repertoire
from rules.mechanics.catalogue import ids_in
from rules.model import HIT_DICE, ClassLevel, Creature, HouseRules
from rules.model.house_rules import SWITCHES
from rules.packs import built_in
from rules.terms import Edition

FORMS = (codec.BUILD, codec.EVENTS, codec.FIGHT, codec.RULES, codec.SHEET, codec.VITALS)
ADAPTERS = {form.root: form.adapter for form in (*FORMS, history.EFFECTS)}
ADAPTERS["character file"] = TypeAdapter(own._File)
_OF_A_PACK = "Pack"
RELEASED_FORMATS = sorted(int(file.stem) for file in FOLDER.glob("*.json"))


class Bare(GenerateJsonSchema):
    def field_title_should_be_set(self, schema):
        return False

    def default_schema(self, schema):
        return self.generate_inner(schema["schema"])


def described(version):
    """This release's schemas and ids, as `bot/formats/released/` keeps them."""
    wanted = [(root, "validation", adapter) for root, adapter in ADAPTERS.items()]
    roots, shared = TypeAdapter.json_schemas(wanted, schema_generator=Bare)
    for shape in shared["$defs"].values():
        shape.pop("title", None), shape.pop("description", None)
    roots = {root: schema for (root, _), schema in roots.items()}
    # Apart, because a pack's classes have names such as Move that a fight's have too.
    pack = codec.HOMEBREW.adapter.json_schema(
        ref_template=f"#/$defs/{_OF_A_PACK}{{model}}", schema_generator=Bare
    )
    shared["$defs"] |= {_OF_A_PACK + name: shape for name, shape in pack.pop("$defs").items()}
    roots[codec.HOMEBREW.root] = pack
    listed = {kind: sorted(names) for kind, names in ids().items()}
    listed["feature"] = sorted({*listed["feature"]} - entries_of_every_edition())
    return {"version": version, "roots": roots, **shared, "ids": listed}


def as_text(description):
    """One line for each class, and for each kind of id."""
    parts = [f'"version": "{description["version"]}"']
    for section in ("roots", "$defs", "ids"):
        lines = (f" {json.dumps(k)}: {json.dumps(v)}" for k, v in description[section].items())
        parts.append(f'"{section}": {{\n' + ",\n".join(lines) + "\n}")
    return "{\n" + ",\n".join(parts) + "\n}\n"


def entries_of_every_edition():
    return {name for edition in Edition for name in ids_in(built_in(edition))}


def ids():
    found = {
        "entry": entries_of_every_edition(),
        "feature": entries_of_every_edition(),  # on sheets, and among standing choices
        "resource": {HIT_DICE},
        "action": {spell.name for each in Edition for spell in built_in(each).spells.values()},
        "class": set(progression.CLASS_NAMES),
        "gear": {name for e in Edition for name in (*content.weapons(e), *content.armours())},
        "switch": set(SWITCHES),
        "letter": {errand.value for errand in Errand},
    }
    for edition, off in product(Edition, (frozenset(), frozenset(SWITCHES))):
        rules = HouseRules(off=off, edition=edition)
        for name in progression.CLASS_NAMES:
            for subclass in ("", *progression.subclasses_of(name, rules.ruleset)):
                found["class"].add(subclass or name)
                sheet = sheet_of(Build("Ana", (ClassLevel(name, 20, subclass),)), rules)
                hero = Creature(1, "Ana", sheet, "party", sheet.max_hp)
                found["feature"] |= {*sheet.features, *reactions.standing_choices(hero, rules)}
                found["resource"] |= set(repertoire.resources(hero, rules))
                found["action"] |= {action.name for action in repertoire.actions(hero, rules)}
    return found


def lost_ids(number):
    lost, known = [], ids()
    for kind, names in formats.release(number).ids.items():
        for step in (UPGRADES[each] for each in range(number, formats.FORMAT)):
            like = "entry" if kind == "feature" else kind
            names = {step.aliases[like].get(name, name) for name in names - step.retired[like]}
        lost += [f"{kind}: {name}" for name in sorted(names - known[kind])]
    return lost


def lost_fields(number):
    """Where values of an earlier format, with every field and enum value in turn, are refused."""
    lost, release = set(), formats.release(number)
    for root, schema in release.roots.items():
        if root == codec.HOMEBREW.root:
            lost |= _lost_from_packs(release)
            continue
        for turn in range(_turns(release)):
            value = formats.upgraded(root, _example(release, schema, turn), number)
            try:
                ADAPTERS[root].validate_python(value, extra="forbid")
            except ValidationError as error:
                places = (".".join(map(str, fault["loc"])) for fault in error.errors())
                lost |= {f"{root}: {place}" for place in places}
    return sorted(lost)


def _lost_from_packs(release):
    """No entry can state every field at once, so here the schemas themselves are compared."""
    now = described("next")["$defs"]
    return {
        f"homebrew: {name}{word}"
        for name, shape in release.shapes.items()
        if name.startswith(_OF_A_PACK)
        for word in set(_words_of(shape)) - set(_words_of(now.get(name)))
    }


def _words_of(schema, path=""):
    """Each field, and each value of a closed set."""
    if isinstance(schema, list):
        for part in schema:
            yield from _words_of(part, path)
    elif isinstance(schema, dict):
        yield from (f"{path} = {value}" for value in schema.get("enum", ()))
        for field, part in schema.get("properties", {}).items():
            yield f"{path}.{field}"
            yield from _words_of(part, f"{path}.{field}")
        inner = ("anyOf", "items", "additionalProperties", "propertyNames")
        yield from _words_of([schema.get(key) for key in inner], path)


def _turns(release):
    return max(len(shape.get("enum", ())) for shape in release.shapes.values())


def _example(release, schema, turn):
    def of(part):
        return _example(release, part, turn)

    if name := shape_name(schema):
        return {"rows": ["..", ".."]} if name == "Grid" else of(release.shapes[name])
    if "enum" in schema:
        return schema["enum"][turn % len(schema["enum"])]
    if "anyOf" in schema:
        options = [option for option in schema["anyOf"] if option.get("type") != "null"]
        return of(options[turn % len(options)])
    if "properties" in schema:
        return {field: of(part) for field, part in schema["properties"].items()}
    kind = schema.get("type", "string")
    if kind == "object":
        key = of(schema["propertyNames"]) if "propertyNames" in schema else "1"
        return {key: of(schema["additionalProperties"])}
    if kind == "array":
        return [of(part) for part in schema.get("prefixItems") or [schema["items"]]]
    return {"string": "1", "integer": 1, "number": 1, "boolean": turn % 2 == 0}[kind]


def freeze(version):
    """Keep this release's format. One that is released already may be shared, but never changed."""
    file, description = FOLDER / f"{formats.FORMAT}.json", described(version)
    if file.exists() and (frozen := json.loads(file.read_text()))["version"] != version:
        if frozen != description | {"version": frozen["version"]}:
            raise SystemExit(
                f"Format {formats.FORMAT} was released in {frozen['version']}, and this release "
                "stores more. Add a Step to UPGRADES in bot/formats/upgrades.py."
            )
    else:
        file.write_text(as_text(description))
    return file
