"""The faults of an entry that show only beside the rest of a ruleset."""

from collections.abc import Collection, Iterator, Mapping

from rules.packs.benefits import Benefit
from rules.packs.entries import FEAT, OPTION, SPECIES, STYLE, Entry, Feat, Move, Passive, Spell
from rules.packs.files import Fault, did_you_mean
from rules.packs.gear import Cast
from rules.packs.modifiers import ALL, CHOSEN, Modifier
from rules.packs.outcomes import Eligible, Given
from rules.packs.predicates import Other, When, Who
from rules.packs.triggers import Cause, Trigger
from rules.packs.values import INSTANT, Data
from rules.terms import DAMAGE_TYPES

_BUILT_IN_ONLY = ("script", "rider", "deferred", "internal", "kit")
_READ_BY_CODE = (
    *_BUILT_IN_ONLY, "damage", "healing", "temp_hp", "effects", "save", "attack", "also", "area",
    "zone", "again", "choices", "duration", "summons", "teleports", "hovers", "marks", "otherwise",
)  # fmt: skip
_GIVING = ("id", "implies", "inside", "cures", "traits")
#: The fields that name a condition or a feature.
_NAMING: dict[type[Data], tuple[str, ...]] = {
    Given: ("id", "tied_to"),
    Who: ("has", "lacks"),
    Other: (
        "marked",
        "behind",
    ),
    Eligible: ("having",),
    Feat: ("traits",),
    Benefit: ("condition_immunities",),
    Data: ("implies", "cures", "inside"),
}


def parts_of(value: object, path: str = "") -> Iterator[tuple[str, Data]]:
    """Every table in it, itself first, with the path to it."""
    if isinstance(value, Data):
        yield path, value
        for name, inner in value.stated.items():
            yield from parts_of(inner, f"{path}{name}.")
    elif isinstance(value, tuple):
        for number, inner in enumerate(value, 1):
            yield from parts_of(inner, f"{path}{number}.")


def names_in(entry: Entry) -> Iterator[tuple[str, str]]:
    """Each condition or feature that it names, and in which field."""
    for path, part in parts_of(entry):
        fields = [f for kind, names in _NAMING.items() if isinstance(part, kind) for f in names]
        if isinstance(part, Modifier) and "condition" in part.on:
            fields.append("of")
        if isinstance(part, When):
            fields.append("against")
        for field in fields:
            named = part.stated.get(field) or ()
            for name in (named,) if isinstance(named, str) else named:
                if field not in ("of", "against") or name not in (ALL, CHOSEN, *DAMAGE_TYPES):
                    yield path + field, name


def code_in(entry: Entry, passives: Mapping[str, Passive]) -> Iterator[Fault]:
    """A GM's pack is data, and nothing else."""
    for path, part in parts_of(entry):
        for field in _BUILT_IN_ONLY:
            if part.stated.get(field):
                yield Fault(entry.id, path + field, "only built-in packs can use it")
    for field, name in names_in(entry):
        ours = passives.get(name)
        if ours and ours.internal and field.rpartition(".")[2] in _GIVING:
            yield Fault(entry.id, field, f"only the bot can give or end “{name}”")


def against_code(entry: Entry, earlier: Entry | None) -> Iterator[Fault]:
    """A script reads its spell's fields. Their numbers can change, but not their shape."""
    scripted = isinstance(earlier, Spell) and (earlier.script or earlier.rider)
    for field, value in entry.stated.items() if scripted and not entry.replaces else ():
        was = getattr(earlier, field)
        if field in _READ_BY_CODE and _shape(field, value) != _shape(field, was):
            why = "the bot's own code for this spell needs it in the form that /homebrew show gives"
            yield Fault(entry.id, field, f"{why}. To start afresh, add `replaces = true`")


def _shape(field: str, value: object) -> object:
    if field == "choices":
        return value
    return len(value) if isinstance(value, tuple) else bool(value) and value != INSTANT


def faults_of(entry: Entry, known: Collection[str]) -> Iterator[Fault]:
    unknown = ((field, name) for field, name in names_in(entry) if name not in known)
    for number, (field, name) in enumerate(unknown):
        kind = "feature" if field == "traits" else "condition"
        why = f'there is no {kind} called “{name}”. Add a table [{kind}."{name}"]'
        # The search is slow, and a pack can name a great many.
        yield Fault(entry.id, field, why if number else why + did_you_mean(name, known))
    if isinstance(entry, Spell):
        yield from _spell_faults(entry)
    chosen = entry.chosen if isinstance(entry, Feat) else None
    if chosen not in (None, FEAT, STYLE, OPTION, SPECIES) and chosen not in known:
        yield Fault(entry.id, "chosen", 'give "feat", "style", "species", "option" or a feature')
    if isinstance(entry, Feat) and entry.traits and chosen != SPECIES:
        yield Fault(entry.id, "traits", 'only a species has them. Add `chosen = "species"`')
    for path, part in parts_of(entry):
        if isinstance(part, Trigger) and part.casts and not isinstance(entry, Spell):
            yield Fault(entry.id, f"{path}casts", "only a spell can be cast")
        elif (field := _ending(part)) and entry.kind != "condition" and not entry.script:
            yield Fault(entry.id, path + field, "only a condition can end")
        elif isinstance(part, Trigger) and part.regains and not _has_pool(entry, part):
            yield Fault(entry.id, f"{path}regains", "name the `pool`")


def spells_in(entry: Entry) -> Iterator[tuple[str, str]]:
    """Each spell that it teaches, and in which field."""
    for path, part in parts_of(entry):
        if isinstance(part, Benefit):
            yield from ((f"{path}spells", name) for name in part.spells)
            yield from ((f"{path}innate", name) for name in part.innate)
            yield from ((f"{path}at_will", name) for name in part.at_will)
        elif isinstance(part, Cast):
            yield f"{path}spell", part.spell


def needs_of(entry: Entry) -> frozenset[str]:
    """The conditions and features that `faults_of` must know of. It asks after no others."""
    chosen = entry.chosen if isinstance(entry, Feat) else None
    among = [] if chosen is None or chosen in (FEAT, STYLE, OPTION, SPECIES) else [chosen]
    return frozenset((*(name for _, name in names_in(entry)), *among))


def _spell_faults(spell: Spell) -> Iterator[Fault]:
    if spell.level is None:
        yield Fault(spell.id, "level", "it is missing. Give 0 for a cantrip")
    if spell.zone and not spell.area:
        yield Fault(spell.id, "zone", "it needs an `area`")
    if (spell.hovers or spell.marks) and not spell.again:
        yield Fault(spell.id, "hovers" if spell.hovers else "marks", "it needs `again`")
    ways = ("zone", "summons", "teleports", "hovers", "marks", "wields", "otherwise")
    alone = [way for way in ways if getattr(spell, way)]
    if spell.wields and (spell.again or spell.area or spell.aim or spell.range != "touch"):
        yield Fault(spell.id, "wields", 'it needs `range = "touch"`, and no area, aim or `again`')
    if len(alone) > 1:
        yield Fault(spell.id, alone[1], f"it does not go with `{alone[0]}`")
    if spell.again and (spell.summons or spell.teleports):
        yield Fault(spell.id, "again", "a spell that summons or teleports does so once")
    if spell.otherwise and (spell.again or spell.attack):
        yield Fault(spell.id, "otherwise", "it does not go with `again` or `attack`")
    if (spell.zone or spell.again) and spell.duration == "instant":
        yield Fault(spell.id, "duration", "a spell that goes on working needs one")


def _ending(part: Data) -> str:
    if isinstance(part, Trigger) and part.on is Cause.ENDS:
        return "on"
    if isinstance(part, Modifier) and part.spent_marks:
        return ""
    if isinstance(part, Trigger | Move | Modifier):
        return next((f for f in ("ends", "save_ends", "spent") if part.stated.get(f)), "")
    return ""


def _has_pool(entry: Entry, trigger: Trigger) -> bool:
    return bool(trigger.pool or (isinstance(entry, Passive) and entry.uses))
