"""Turns a stat block into the sheet that a fight uses."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from rules.content.arranging import arranged, with_grants
from rules.content.blocks import StatBlock
from rules.content.challenge import proficiency_for
from rules.content.equipment import armours
from rules.content.played_traits import is_played, with_traits_read
from rules.content.prose.actions import read_action, read_variants
from rules.content.prose.damage_phrases import DEPLETED, ENLARGED, SHILLELAGH
from rules.content.prose.defences import read_defences
from rules.content.prose.headings import is_multiattack, read_heading
from rules.content.prose.heads import read_heads, with_heads
from rules.content.prose.lairs import as_lair_action, in_usual_words
from rules.content.prose.riders import with_riders_read
from rules.content.prose.routines import spell_options, with_variant
from rules.content.prose.senses import glow_of, reach_of, senses_in, senses_of
from rules.content.prose.spell_lists import read_magic
from rules.content.prose.words import CREATURE_TYPES, FEET, find, named_in, tidy
from rules.content.records import index, record
from rules.model import (
    CONDITIONS,
    SKILLS,
    Ability,
    Action,
    Armor,
    Cost,
    Guise,
    Resource,
    Sheet,
    Source,
    Speeds,
    Tag,
    Trait,
)
from rules.names import MAX_NAME, fold, listed
from rules.terms import Edition

# S9: besides oozes, these have no back to turn.
_FORMLESS = r"^(?:air form|water form|fire form|amorphous|swarm|all-around vision)$"
# What a hold does to its holder is watched from the holder's side.
_HOLDS = frozenset({"occupying", "fixed on", "spared by", "sharing wounds"})
_FLOP = 5  # feet
_MOST_BREATHS = 6
# With nothing before the list that all of its choices would share.
_OFFERS_CHOICES = r"^[\w' -]{0,40}\b(?:uses|exhales) one of the following[a-z ]{0,30}[.:]"
_ANY_CHOICE = (
    r"(?:(?<=[.:*•-] )|(?<=[.:]))((?:[A-Z][\w'-]{1,20} (?:of (?:the )?)?){0,2}[A-Z][\w'-]{2,20})\. "
)
_BREATH_CHOICE = r"(?<=[.:*•-] )((?:[A-Z]\w{1,20} ){1,2}Breath)\. "


def sheet_from(block: StatBlock) -> Sheet:
    speeds = _speeds(block.speed)
    # SRD 5.2 lets a shark flop for 5 feet, where 5.1 gives it no walk.
    flops = block.edition is Edition.E2024 and speeds.swim and speeds.walk <= _FLOP
    walk = 0 if flops else speeds.walk
    sheet = Sheet(
        name=block.name,
        scores=block.scores,
        max_hp=block.hp,
        ac=block.ac,
        speed=max(walk, speeds.fly) or max(speeds.swim, speeds.climb, speeds.burrow),
        flies=speeds.fly > 0,
        speeds=speeds if any(speeds[1:]) else Speeds(),
        size=block.size,
        type=next(iter(named_in(block.type, CREATURE_TYPES)), block.type.lower()),
        armor=_armour_kind(block.armour),
        shield="shield" in block.armour.lower(),
        cr=block.cr,
        proficiency=proficiency_for(block.cr),
        condition_immunities=named_in(
            tidy(block.condition_immunities), (*CONDITIONS, "exhaustion")
        ),
        blindsight=reach_of("blind ?sight", block.senses),
        senses=senses_of(block.senses),
        glow=next(filter(None, map(glow_of, block.traits)), None),
        legendary_actions=block.legendary_uses if block.legendary_actions else 0,
    )
    block, sheet = with_grants(arranged(block), sheet)
    for add in (_with_bonuses, _with_traits, _with_defences, _with_magic, _with_actions):
        sheet = add(sheet, block)
    sheet = completed(sheet)
    dwindles = any(each.label == DEPLETED for action in sheet.actions for each in action.variants)
    if dwindles and "swarm" not in sheet.features:
        return replace(sheet, features=(*sheet.features, "dwindling"))
    return sheet


def completed(sheet: Sheet) -> Sheet:
    """With all that play needs from the text of its traits and actions, which it never reads."""
    return with_traits_read(replace(sheet, actions=tuple(map(with_riders_read, sheet.actions))))


def reread(sheet: Sheet) -> Sheet:
    """One that the first release stored. It plays what it played then, and no more.

    It kept no darkvision, so one of the SRD's monsters is given that again.
    """
    if key := index("monsters").get(sheet.name) if not sheet.level else None:
        seen = record("monsters", key)["senses"].get("darkvision", "")
        sheet = replace(sheet, senses=senses_of(f"darkvision {seen}"))
    actions = (replace(a, tags=a.tags | senses_in(a.text)) for a in sheet.actions)
    return completed(replace(sheet, actions=tuple(actions)))


def _speeds(text: str) -> Speeds:
    found = re.findall(rf"(?:(fly|swim|climb|burrow) )?{FEET}", tidy(text).lower())
    speeds = {mode or "walk": int(feet) for mode, feet in reversed(found)}
    return Speeds(**speeds, hover="hover" in text.lower())


def _armour_kind(text: str) -> Armor:
    worn = [suit for name, suit in armours().items() if find(rf"\b{name}\b", text)]
    # "Half plate" also names plate.
    return max(worn, key=lambda suit: len(suit.name)).kind if worn else Armor.NONE


def _with_bonuses(sheet: Sheet, block: StatBlock) -> Sheet:
    saves = {ability: total - sheet.modifier(ability) for ability, total in block.saves.items()}
    skills = {name: total - sheet.modifier(SKILLS[name]) for name, total in block.skills.items()}
    saves = {ability: bonus for ability, bonus in saves.items() if bonus}
    quick = 0 if block.initiative is None else block.initiative - sheet.modifier(Ability.DEX)
    return replace(sheet, saves=saves, skills=skills, initiative=quick)


def _with_traits(sheet: Sheet, block: StatBlock) -> Sheet:
    # Named apart from the traits, since a knight's Parry is not the Parry of S15.
    reactions = map(as_reaction, block.reactions)
    traits = tuple(Trait(tidy(t.name), tidy(t.text)) for t in (*block.traits, *reactions))
    features = tuple(dict.fromkeys(t.key for t in traits if is_played(t)))
    counted = (t for t in traits if not find("spell ?casting|legendary", t.name))
    formless = sheet.type == "ooze" or any(find(_FORMLESS, t.name) for t in traits)
    return replace(
        sheet,
        traits=(*traits, *sheet.traits),
        features=(*features, *sheet.features),
        backless=formless,
        resources=(*_resources(counted), *sheet.resources),
    )


def as_reaction(entry: Trait) -> Trait:
    heading, (_, bracket, limit) = read_heading(entry.name), entry.name.partition(" (")
    return Trait(
        f"{heading.name} Reaction{bracket + limit if heading.resource else ''}", entry.text
    )


def _with_defences(sheet: Sheet, block: StatBlock) -> Sheet:
    resistances, odd_resistances = read_defences(block.resistances)
    immunities, odd_immunities = read_defences(block.immunities)
    vulnerabilities, odd_vulnerabilities = read_defences(block.vulnerabilities)
    odd = {
        "Resistant": odd_resistances,
        "Immune": odd_immunities,
        "Vulnerable": odd_vulnerabilities,
    }
    notes = [Trait(name, f"To {'; '.join(clauses)}.") for name, clauses in odd.items() if clauses]
    return replace(
        sheet,
        resistances=resistances,
        immunities=immunities,
        vulnerabilities=vulnerabilities,
        features=(*sheet.features, *(note.key for note in notes if is_played(note))),
        traits=(*sheet.traits, *notes),
    )


def _with_magic(sheet: Sheet, block: StatBlock) -> Sheet:
    found = [
        magic for entry in (*block.traits, *block.actions) if (magic := read_magic(entry, block))
    ]
    unknown = [name for magic in found for name in magic.unknown]
    notes = [Trait("Other Spells", f"Not in the SRD: {listed(unknown)}.")] if unknown else []
    notes += (Trait("Limits of Its Spells", magic.told) for magic in found if magic.told)
    return replace(
        sheet,
        spellcasting=(*(each for magic in found for each in magic.castings), *sheet.spellcasting),
        resources=sheet.resources + tuple(each for magic in found for each in magic.resources),
        traits=(*sheet.traits, *notes),
    )


def _with_actions(sheet: Sheet, block: StatBlock) -> Sheet:
    entries = [entry for entry in block.actions if not read_magic(entry, block)]
    if heads := read_heads(sheet.traits, entries):
        sheet = replace(sheet, heads=heads)
        entries = [replace(entry, text=with_heads(entry.text, heads)) for entry in entries]
    # Those that use other actions are read last, and Multiattack is then put first.
    entries.sort(
        key=lambda entry: (
            is_multiattack(entry.name),
            bool(find(r"\bmakes\b|can make one", entry.text)),
        )
    )
    actions: list[Action] = []
    for entry in entries:
        found = list(_read_entry(entry, actions))
        actions = found + actions if is_multiattack(entry.name) else actions + found
    actions = [_paid_by_name(action) for action in actions]
    known = [action for action in actions if not action.routines]
    for action in known:
        for variant in _chosen_variants(action, sheet):
            actions = [*(with_variant(a, action.name, variant.name) for a in actions), variant]
    for cost, section in (
        (Cost.BONUS, block.bonus_actions),
        (Cost.LEGENDARY, block.legendary_actions),
    ):
        actions += (replace(a, cost=cost) for entry in section for a in _read_entry(entry, known))
    for entry in map(in_usual_words, block.lair_actions):
        actions += map(as_lair_action, _read_entry(entry, known))
    if any(find(r"weapon attacks are magical", trait.text) for trait in sheet.traits):
        actions = [_enchanted(action) for action in actions]
    limited = _resources(
        (*entries, *block.bonus_actions, *block.legendary_actions, *block.lair_actions)
    )
    resources = {resource.name: resource for resource in (*sheet.resources, *limited)}
    return replace(
        sheet,
        actions=_named_apart(_by_guise(actions)),
        resources=tuple(resources.values()),
        features=tuple(dict.fromkeys((*sheet.features, *_features_behind(sheet, actions)))),
    )


def _by_guise(actions: list[Action]) -> list[Action]:
    """Once its guises know which actions they lack, the names need not say so."""
    if not any(action.forms and action.forms.guises for action in actions):
        return actions
    limits = {a.name: said for a in actions if (said := find(r" \(([\w ]+) Form Only\)$", a.name))}
    short = {name: name[: said.start()] for name, said in limits.items()}

    def knowing(guise: Guise) -> Guise:
        lacks = (short[n] for n, said in limits.items() if guise.name not in said[1].lower())
        return replace(guise, lacks=tuple(lacks))

    return [
        replace(
            action,
            name=short.get(action.name, action.name),
            routines=tuple(tuple(short.get(step, step) for step in r) for r in action.routines),
            forms=action.forms
            and replace(action.forms, guises=tuple(map(knowing, action.forms.guises))),
        )
        for action in actions
    ]


def _paid_by_name(action: Action) -> Action:
    """A Multiattack that needs a bonus action first spends that one's recharge."""
    needs = find(r"^Multiattack \(with (\w+)\)", action.name)
    return replace(action, uses=needs[1]) if needs else action


def _features_behind(sheet: Sheet, actions: list[Action]) -> Iterator[str]:
    """The entries that watch over these actions, or offer their choices."""
    for action in actions:
        if action.forms or len(action.summons) > 1:
            yield action.script
        if action.combo or Tag.SPREAD in action.tags:
            yield "multiattack provisos"
        if action.routines and spell_options(action.text):
            yield "spell in multiattack"
        if action.riders:
            yield "attack riders"
        if action.routines and action.script:
            yield "striding attacks"
        if any(e.name in _HOLDS for payload in action.payloads for e in payload.effects):
            yield "holding on"
        if find("moves with it, costing it no extra movement", action.text):
            yield "abduct"
    # A reaction may use one of them.
    answers = (t for t in sheet.traits if t.text.startswith("Trigger") and is_played(t, actions))
    yield from (trait.key for trait in answers)
    if sheet.heads:
        yield "multiple heads"
        yield from ["reactive heads"] * sheet.heads.reactive


def _read_entry(entry: Trait, known: Sequence[Action]) -> Iterator[Action]:
    """One action, or one for each of a dragon's breaths, which share their recharge."""
    heading = read_heading(entry.name)
    text = tidy(entry.text)
    choice = _ANY_CHOICE if find(_OFFERS_CHOICES, text) else _BREATH_CHOICE
    _, *breaths = re.split(choice, text, maxsplit=_MOST_BREATHS)
    for name, text in list(zip(breaths[::2], breaths[1::2], strict=True)) or [
        (entry.name, entry.text)
    ]:
        yield replace(
            read_action(name, text, known),
            uses=heading.resource.name if heading.resource else "",
            legendary_price=heading.legendary_price,
        )


def _chosen_variants(action: Action, sheet: Sheet) -> Iterator[Action]:
    for label, variant in read_variants(action.name, action.text).items():
        hands_full = sheet.shield and label == "two hands"
        if label not in (DEPLETED, ENLARGED, SHILLELAGH) and not hands_full:
            yield replace(variant, name=_labelled(action.name, label), uses=action.uses)


def _enchanted(action: Action) -> Action:
    weapon = action.source is Source.WEAPON
    return replace(action, tags=action.tags | {Tag.MAGICAL}) if weapon else action


def _named_apart(actions: list[Action]) -> tuple[Action, ...]:
    """A legendary action often has the name of the action that it uses."""
    named: dict[str, Action] = {}
    for position, action in enumerate(actions, 1):
        label = {Cost.LEGENDARY: "legendary", Cost.FREE: "lair"}.get(action.cost, "second")
        names = (action.name, _labelled(action.name, label), _labelled(action.name, str(position)))
        name = next((name for name in names if fold(name) not in named), names[-1])
        named[fold(name)] = replace(action, name=name)
    return tuple(named.values())


def _labelled(name: str, label: str) -> str:
    return f"{name[: MAX_NAME - len(label) - 3]} ({label})"


def _resources(entries: Iterable[Trait]) -> tuple[Resource, ...]:
    return tuple(filter(None, (read_heading(entry.name).resource for entry in entries)))
