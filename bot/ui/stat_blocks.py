"""A homebrew monster's sheet as a stat block again, to be looked up or imported elsewhere."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import groupby

from bot.importers.monsters import read_monsters
from rules import content
from rules.content import StatBlock
from rules.model import (
    SKILLS,
    Ability,
    Action,
    Armor,
    Cost,
    Defence,
    Recharge,
    Sheet,
    Speeds,
    Tag,
    Trait,
)
from rules.names import listed
from rules.refusals import Refusal

_REACTION = " Reaction"
# A sheet keeps only the weight of its armour, and the reader needs a suit.
_SUITS = {Armor.LIGHT: "leather", Armor.MEDIUM: "scale mail", Armor.HEAVY: "chain mail"}
#: Traits that the reader makes of other parts of a block, and would make again.
_DERIVED = re.compile(r"Other Spells|Spells in .*")
_DEFENCES = {"Resistant": "resistances", "Immune": "immunities", "Vulnerable": "vulnerabilities"}


def block_of(sheet: Sheet) -> StatBlock:
    def entries(cost: Cost) -> tuple[Trait, ...]:
        found = (a for a in sheet.actions if a.cost is cost and not _is_a_variant(a, sheet))
        groups = groupby(found, lambda action: action.uses or action.name)
        return tuple(entry for _, alike in groups for entry in _entries(list(alike), sheet))

    reactions = [trait for trait in sheet.traits if trait.name.endswith(_REACTION)]
    return StatBlock(
        name=sheet.name,
        scores=sheet.scores,
        hp=sheet.max_hp,
        ac=sheet.ac,
        cr=sheet.cr,
        size=sheet.size,
        type=sheet.type,
        speed=speeds_line(sheet, "ft."),
        saves={ability: sheet.modifier(ability) + n for ability, n in sheet.saves.items()},
        skills={skill: sheet.modifier(SKILLS[skill]) + n for skill, n in sheet.skills.items()},
        resistances=_defences(sheet.resistances),
        immunities=_defences(sheet.immunities),
        vulnerabilities=_defences(sheet.vulnerabilities),
        condition_immunities=", ".join(sheet.condition_immunities),
        senses=senses_line(sheet, "ft."),
        traits=tuple(trait for trait in sheet.traits if trait not in reactions),
        actions=entries(Cost.ACTION),
        bonus_actions=entries(Cost.BONUS),
        reactions=tuple(replace(r, name=r.name.removesuffix(_REACTION)) for r in reactions),
        legendary_actions=entries(Cost.LEGENDARY),
        legendary_uses=sheet.legendary_actions,
        lair_actions=entries(Cost.FREE),
    )


def as_text(sheet: Sheet) -> str:
    """As `read_monsters` takes it."""
    block = block_of(sheet)
    worn = ", ".join(filter(None, (_SUITS.get(sheet.armor), "shield" * sheet.shield)))
    odd = {_DEFENCES[t.name]: t.text[3:-1] for t in block.traits if t.name in _DEFENCES}
    facts = {
        "Armor Class": f"{block.ac} ({worn})" if worn else block.ac,
        "Hit Points": block.hp,
        "Speed": block.speed,
        "": " ".join(f"{a.name} {n}" for a, n in zip(Ability, block.scores, strict=True)),
        "Saving Throws": ", ".join(f"{a[:3]} {bonus:+}" for a, bonus in block.saves.items()),
        "Skills": ", ".join(f"{skill} {bonus:+}" for skill, bonus in block.skills.items()),
        **{
            f"Damage {kind.title()}": "; ".join(filter(None, (getattr(block, kind), odd.get(kind))))
            for kind in _DEFENCES.values()
        },
        "Condition Immunities": block.condition_immunities,
        "Senses": block.senses,
        "Challenge": content.cr_label(block.cr),
    }
    lines = [f"## {block.name}", f"*{block.size.label} {block.type}, unaligned*"]
    lines += (f"{label} {value}".strip() for label, value in facts.items() if value != "")
    return "\n".join([*lines, *_sections(block), ""])


def reads_back(sheet: Sheet) -> bool:
    """A sheet does not keep its file's every word, and one from an earlier release keeps fewer."""
    try:
        return read_monsters(as_text(sheet).encode()).sheets == [sheet]
    except Refusal:
        return False


def _sections(block: StatBlock) -> Iterator[str]:
    traits = [t for t in block.traits if t.name not in _DEFENCES and not _DERIVED.fullmatch(t.name)]
    legendary = f"It can take {block.legendary_uses} legendary actions."
    for heading, entries in (
        ("", traits),
        ("### Actions", block.actions),
        ("### Bonus Actions", block.bonus_actions),
        ("### Reactions", block.reactions),
        (f"### Legendary Actions\n{legendary}", block.legendary_actions),
        ("### Lair Actions", block.lair_actions),
    ):
        if entries and heading:
            yield f"\n{heading}"
        yield from (f"\n***{entry.name}.*** {entry.text}" for entry in entries)


def _is_a_variant(action: Action, sheet: Sheet) -> bool:
    """As a sword in two hands is, which the text of the sword itself gives."""
    name = action.name.rpartition(" (")[0]
    return any(
        a.name == name and (a.text, a.cost) == (action.text, action.cost) for a in sheet.actions
    )


def _entries(actions: list[Action], sheet: Sheet) -> list[Trait]:
    """A dragon's breaths are one entry, since they share their recharge."""
    first = actions[0]
    if len(actions) > 1 and all(action.name.endswith(" Breath") for action in actions):
        choices = " ".join(f"{action.name}. {action.text}" for action in actions)
        return [Trait(_heading(first.uses, first, sheet), f"It uses one of these. {choices}")]
    return [Trait(_heading(a.name, a, sheet), a.text or "As the SRD has it.") for a in actions]


def _heading(name: str, action: Action, sheet: Sheet) -> str:
    name = name.removesuffix(" (legendary)")
    if action.legendary_price > 1:
        name += f" (Costs {action.legendary_price} Actions)"
    for pool in sheet.resources:
        if pool.name == action.uses:
            rest = "Short Rest" if pool.recharge is Recharge.SHORT_REST else "Day"
            roll = f"Recharge {pool.roll}{'-6' * (pool.roll < 6)}"
            name += f" ({roll if pool.recharge is Recharge.ROLL else f'{pool.most}/{rest}'})"
    return name


def _defences(defences: Iterable[Defence]) -> str:
    def words(unless: frozenset[Tag]) -> str:
        metals = listed(sorted(unless - {Tag.MAGICAL}), "or")
        attacks = f" from {'nonmagical ' * (Tag.MAGICAL in unless)}attacks" * bool(unless)
        return attacks + f" that aren't {metals}" * bool(metals)

    # The reader takes the types of one clause in an order of its own.
    groups = groupby(defences, lambda defence: defence.unless or defence.type)
    return "; ".join(
        ", ".join(d.type for d in alike) + words(alike[0].unless)
        for alike in (list(g) for _, g in groups)
    )


def speeds_line(sheet: Sheet, unit: str) -> str:
    speeds = sheet.speeds if any(sheet.speeds) else Speeds(sheet.speed, sheet.speed * sheet.flies)
    others = {
        "burrow": speeds.burrow,
        "climb": speeds.climb,
        "swim": speeds.swim,
        "fly": speeds.fly,
    }
    told = (f"{way} {feet} {unit}" for way, feet in others.items() if feet)
    return ", ".join((f"{speeds.walk} {unit}", *told)) + " (hover)" * speeds.hover


def senses_line(sheet: Sheet, unit: str) -> str:
    senses = sheet.senses
    reaches = {
        "darkvision": senses.darkvision,
        "blindsight": sheet.blindsight,
        "tremorsense": senses.tremorsense,
        "truesight": senses.truesight,
    }
    return ", ".join(f"{name} {feet} {unit}" for name, feet in reaches.items() if feet)
