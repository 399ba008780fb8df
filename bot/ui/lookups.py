"""Reference pages for monsters, gear and a ruleset's entries. None of them reads a fight."""

from collections.abc import Callable, Iterable, Mapping
from functools import cache, lru_cache, partial
from itertools import groupby

import discord

from bot.manual.conditions import BY_EDITION, CONDITIONS
from bot.manual.rulebook import all_rules
from bot.ui import homebrew_packs
from bot.ui.messages import Message
from bot.ui.stat_blocks import block_of
from bot.ui.statistics import card, labelled, save_list, score_lines
from bot.ui.text import escape
from rules import content
from rules.content import StatBlock
from rules.content.classes import feature_texts
from rules.content.describing import describe
from rules.content.encounters import Listing
from rules.content.monsters import former_names
from rules.content.spells import spell_text
from rules.model import Armor, HouseRules, Sheet
from rules.names import fold, listed, pick, quoted
from rules.packs import KINDS, Entry, Ruleset, Spell
from rules.packs.own import entries_in
from rules.refusals import Unknown
from rules.terms import Edition

Page = Callable[[HouseRules], list[Message]]

_COLOUR = discord.Colour.dark_gold()


@cache
def srd_pages(edition: Edition = Edition.E2014) -> dict[str, Page]:
    kinds = (
        (CONDITIONS, _condition),
        (content.spell_names(edition), _spell),
        (content.monster_names(edition), _monster),
        (content.weapons(edition), _weapon),
        (content.armours(), _armour),
    )
    return {name: partial(page, name) for names, page in kinds for name in names}


@lru_cache(maxsize=64)
def pages_of(ruleset: Ruleset, gm: bool) -> tuple[Mapping[str, Page], Mapping[str, Page]]:
    """The pages that part of a name finds first, and those that it finds only failing them."""
    first, others = dict(srd_pages(ruleset.edition)), dict[str, Page]()
    taken = {fold(name): name for name in first}
    for kind in KINDS.values():
        for name, entry in ruleset.base.offered(kind).items():
            if fold(name) not in taken and not (ruleset.earlier(entry) or entry).retired:
                taken[fold(name)] = name
                (first if kind is Spell else others)[name] = partial(_entry, entry)
    for entry in homebrew_packs.offered(ruleset, gm):
        title, original = taken.get(fold(entry.name)), ruleset.base.earlier(entry)
        if title is None or (
            original and (entry.kind == "spell" or title in (*others, *CONDITIONS))
        ):
            title = taken.setdefault(fold(entry.name), entry.name)
        else:
            title = f"{entry.name} ({entry.kind})"
        others.pop(title, None)
        if original and original.name != entry.name:
            first.pop(original.name, None)
            others.pop(original.name, None)
        first[title] = partial(_entry, entry)
    return first, others


def page_named(name: str, ruleset: Ruleset, gm: bool, monsters: Iterable[str]) -> Page | str:
    """Or the name of one of these monsters. An old title, or a removed entry's, is found too."""
    first, others = pages_of(ruleset, gm)
    main: dict[str, Page | str] = {**first, **{each: each for each in monsters}}
    renamed = (
        (old, main[new]) for old, new in former_names(ruleset.edition).items() if new in main
    )
    exact = {fold(title): page for title, page in (*others.items(), *renamed, *main.items())}
    if found := exact.get(fold(name)):
        return found
    entry = ruleset.find_spell(name) or ruleset.find_passive(name)
    if entry and (gm or not entry.secret) and not getattr(entry, "internal", False):
        return exact.get(fold(entry.name)) or partial(_entry, entry)
    try:
        return pick(name, main, "entry")
    except Unknown:
        return pick(name, {**others, **main}, "entry")


def monster_list(typed: str, monsters: Iterable[Listing]) -> list[Message]:
    """They come in order of challenge rating."""
    lines = [
        labelled(f"CR {content.cr_label(cr)}", ", ".join(each.name for each in alike))
        for cr, alike in groupby(monsters, lambda each: each.cr)
    ]
    return card(f"Monsters: {quoted(typed)}", lines, _COLOUR)


def homebrew(sheet: Sheet, rules: HouseRules) -> list[Message]:
    return card(sheet.name, [*_block_lines(block_of(sheet)), *_own_lines(sheet, rules)], _COLOUR)


def _own_lines(sheet: Sheet, rules: HouseRules) -> list[str]:
    """What was read from its traits or, where the campaign has corrected that, the correction."""
    ruleset = rules.ruleset.with_own(sheet.own)
    read = (
        ruleset.earlier(each) or each for each in entries_in(sheet.own) if each.kind == "feature"
    )
    lines = [line for e in read for line in (f"*{escape(e.name)}*", *as_played(e, ruleset))]
    return ["", "**As the bot plays its traits**", *lines] if lines else []


def as_played(entry: Entry, ruleset: Ruleset) -> list[str]:
    aliases = tuple(name for name in entry.aliases if fold(name) != fold(entry.name))
    plain = entry.model_copy(update={"aliases": aliases, "replaces": False})
    return [f"- {escape(line)}" for line in describe(plain, ruleset)]


def _entry(entry: Entry, rules: HouseRules) -> list[Message]:
    original = rules.ruleset.base.earlier(entry)
    origin = "homebrew" if original is None else "changed here" if original is not entry else ""
    text = spell_text(entry, rules.edition) if isinstance(entry, Spell) else entry.text
    if not text and entry.kind == "feature" and original is not None and not entry.retired:
        text = feature_texts(rules.edition).get(fold(original.name), "")
    words = [escape(text)] if entry.text else filter(None, map(_for_discord, text.split("\n")))
    lines = [
        f"*{', '.join(filter(None, (entry.kind.capitalize(), origin)))}*",
        *([*words, ""] if text else []),
        "**As the bot plays it**",
        *as_played(entry, rules.ruleset),
    ]
    return card(entry.name, lines, _COLOUR)


def _monster(name: str, rules: HouseRules) -> list[Message]:
    block = content.monster_block(name, rules.edition)
    lines = [*_block_lines(block), *_own_lines(content.monster(name, rules.edition), rules)]
    replaced = ("Magic Resistance", "Legendary Resistance")
    resists = any(trait.name.startswith(replaced) for trait in block.traits)
    return card(name, [*lines, *_see(["C5"] * resists, rules)], _COLOUR)


def _block_lines(block: StatBlock) -> list[str]:
    facts = (
        f"*{block.size.label} {escape(block.type)}, CR {content.cr_label(block.cr)} "
        f"({content.xp_for(block.cr):,} XP)*",
        labelled("AC", f"{block.ac} ({block.armour})" if block.armour else str(block.ac))
        + f" · **HP** {block.hp}",
        labelled("Initiative", "" if block.initiative is None else f"{block.initiative:+}"),
        labelled("Speed", block.speed),
        *score_lines(block.scores),
        labelled("Saves", save_list(block.saves)),
        labelled("Skills", ", ".join(f"{skill} {n:+}" for skill, n in block.skills.items())),
        labelled("Vulnerable to", block.vulnerabilities),
        labelled("Resists", block.resistances),
        labelled(
            "Immune to", "; ".join(filter(None, (block.immunities, block.condition_immunities)))
        ),
        labelled("Senses", block.senses),
    )
    lines = list(filter(None, facts))
    for heading, entries in (
        ("Traits", block.traits),
        ("Actions", block.actions),
        ("Bonus actions", block.bonus_actions),
        ("Reactions", block.reactions),
        (f"Legendary actions ({block.legendary_uses} a round)", block.legendary_actions),
        ("Lair actions (1 a round)", block.lair_actions),
    ):
        if entries:
            lines += ["", f"__**{heading}**__"]
            lines += [labelled(f"{entry.name}.", entry.text) for entry in entries]
    return lines


def _spell(name: str, rules: HouseRules) -> list[Message]:
    spell = content.spell_record(name, rules.edition)
    rank = (
        f"Level {spell.level} {spell.school.lower()}" if spell.level else f"{spell.school} cantrip"
    )
    lines = [
        f"*{rank}* · {', '.join(spell.classes)}",
        labelled("Casting time", spell.casting_time),
        labelled("Range", spell.range),
        labelled("Duration", spell.duration + ", with concentration" * spell.concentration),
        "",
        *filter(None, map(_for_discord, spell.text.split("\n"))),
    ]
    return card(name, [*lines, *_see(["S16"] * (name == "Simulacrum"), rules)], _COLOUR)


def _for_discord(line: str) -> str:
    """The SRD's spells are in Markdown, but Discord has no tables and no small headings."""
    if line.startswith("#"):
        return f"**{line.lstrip('# ')}**"
    if not line.startswith("|"):
        return line
    first, *others = (cell.strip() for cell in line.strip("| ").split("|"))
    return f"- **{first}** · {' · '.join(others)}" if first.strip("-:") else ""


def _condition(name: str, rules: HouseRules) -> list[Message]:
    condition = BY_EDITION[rules.edition][name]
    return card(name, [condition.summary, *_see(condition.house_rules, rules)], _COLOUR)


def _weapon(name: str, rules: HouseRules) -> list[Message]:
    weapon = content.weapon(name, rules.edition)
    both_hands = f" ({weapon.two_handed_dice} in two hands)" if weapon.two_handed_dice else ""
    training = "Martial" if weapon.martial else "Simple"
    lines = (
        f"*{training} {'melee' if weapon.reach else 'ranged'} weapon*",
        labelled("Damage", weapon.dice and f"{weapon.dice} {weapon.damage_type}{both_hands}"),
        labelled("Range", f"{weapon.range}/{weapon.long_range} ft" if weapon.range else ""),
        labelled("Properties", ", ".join(sorted(weapon.properties))),
        labelled("Mastery", weapon.mastery.title()),
    )
    return card(name, filter(None, lines), _COLOUR)


def _armour(name: str, rules: HouseRules) -> list[Message]:
    suit = content.armour(name)
    limit = f" (at most +{suit.max_dexterity})" if suit.max_dexterity else ""
    lines = (
        f"*{suit.kind.capitalize()} armour*",
        f"**AC** {suit.base}" + ("" if suit.kind is Armor.HEAVY else f" + Dex{limit}"),
        f"Without Strength {suit.strength}, you are 10 feet slower." if suit.strength else "",
        "Stealth has disadvantage." if suit.noisy else "",
    )
    return card(name, filter(None, lines), _COLOUR)


def _see(ids: Iterable[str], rules: HouseRules) -> list[str]:
    headings = [all_rules()[rule].heading for rule in ids if rule not in rules.off]
    return (
        ["", f"House rules that bear on this, in `/rules`: {listed(headings)}."] if headings else []
    )
