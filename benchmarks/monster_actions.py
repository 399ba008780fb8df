"""Counts the monsters of an SRD or a book, and their entries, that never stop a round."""

import math
from argparse import ArgumentParser
from collections import Counter
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path

from bot.importers.monsters.reader import written_in
from bot.importers.monsters.written import block_from
from rules import engine
from rules.characters import Options, create, sheet_of
from rules.content import StatBlock, monster, monster_block, monster_names, sheet_from
from rules.content.activities import spell_action
from rules.content.monster_sheets import as_reaction
from rules.content.played_traits import has_bearing, is_automated, is_played, is_played_whole
from rules.content.prose.headings import read_heading
from rules.content.prose.spell_lists import read_magic
from rules.content.prose.words import tidy
from rules.content.revised_monsters import revised_kinds
from rules.dice import Dice
from rules.forecast import forecast
from rules.grid import Grid
from rules.model import FOES, Action, Actor, HouseRules, Sheet, Spellcasting, Trait, commands
from rules.names import bare
from rules.packs import built_in
from rules.refusals import Refusal
from rules.terms import Edition

FIGHTS = 5  # for each monster
_PARTY = ("barbarian", "fighter", "monk", "rogue")  # no spells, so any ruling is the monster's
_GROUND = "\n".join(["." * 16] * 12)


def table(edition: Edition = Edition.E2014) -> str:
    """In Markdown, as the manual has it. Each entry of each stat block counts once."""
    pairs = ((monster_block(name, edition), monster(name, edition)) for name in _names(edition))
    return _table(pairs, "In the SRD")


def book_table(path: Path) -> str:
    """The same for a file of monsters, read as `/fight import` reads it."""
    blocks = []
    for written in written_in(path.read_bytes())[0]:
        with suppress(Refusal):
            blocks.append(block_from(written))
    return _table(((block, sheet_from(block)) for block in blocks), "In the book")


def _table(pairs: Iterable[tuple[StatBlock, Sheet]], where: str) -> str:
    totals, settled = Counter[str](), Counter[str]()
    for block, sheet in pairs:
        outcomes = {
            "Actions": [is_settled(block, sheet, entry) for entry in block.actions],
            "Bonus actions": [is_settled(block, sheet, entry) for entry in block.bonus_actions],
            "Legendary actions": [is_settled(block, sheet, e) for e in block.legendary_actions],
            "Reactions": [
                is_automated(sheet, as_reaction(entry)) or bool(_spells(sheet, entry))
                for entry in block.reactions
            ],
            "Traits that bear on a fight": [
                is_automated(sheet, entry) for entry in block.traits if has_bearing(entry)
            ],
        }
        for kind, results in outcomes.items():
            totals[kind] += len(results)
            settled[kind] += sum(results)
    rows = (f"| {k} | {n} | {settled[k]} | {settled[k] / n:.1%} |" for k, n in totals.items() if n)
    return "\n".join([f"| Entries | {where} | Played | Share |", "|---|--:|--:|--:|", *rows])


def _names(edition: Edition) -> list[str]:
    """Those of the edition's own SRD, each once."""
    if edition is Edition.E2014:
        return monster_names()
    return [name for name in revised_kinds() if not name.startswith("Half-Dragon (")]


def monster_table(edition: Edition = Edition.E2014) -> str:
    """The same for whole monsters."""
    sheets = foes(edition)
    bars: dict[str, Callable[[Sheet], list[str]]] = {
        "No action, reaction, legendary action or trait can stop the round": rulings,
        "Nor can any of its spells": lambda sheet: rulings(sheet) + spell_rulings(sheet, edition),
        "Every trait that bears on a fight is played": unplayed_traits,
    }
    counts = {title: sum(not faults(sheet) for sheet in sheets) for title, faults in bars.items()}
    rows = (f"| {title} | {n} | {n / len(sheets):.1%} |" for title, n in counts.items())
    head = f"| Of the {len(sheets)} monsters of CR 1 and up | Monsters | Share |"
    return "\n".join([head, "|---|--:|--:|", *rows])


def foes(edition: Edition = Edition.E2014) -> list[Sheet]:
    sheets = (monster(name, edition) for name in _names(edition))
    return [sheet for sheet in sheets if sheet.cr >= 1]


def rulings(sheet: Sheet) -> list[str]:
    """Whatever of its own, other than a spell, can stop a round."""
    half_read = [t.name for t in sheet.traits if is_played(t) and not is_played_whole(t, sheet)]
    return [action.name for action in sheet.actions if action.needs_ruling] + half_read


def spell_rulings(sheet: Sheet, edition: Edition) -> list[str]:
    return [
        name
        for magic in sheet.spellcasting
        for name in magic.spells
        if spell_action(built_in(edition), name, magic, sheet).needs_ruling
    ]


def unplayed_traits(sheet: Sheet) -> list[str]:
    """Those that bear on a fight, and reactions. The GM is told of them as the monster arrives."""
    return [t.name for t in sheet.traits if has_bearing(t) and not is_automated(sheet, t)]


def rulings_in_fights(sheet: Sheet, edition: Edition) -> list[str]:
    """What was put to the GM in seeded fights, with automatic orders, against a party of four."""
    rules, dice = HouseRules(edition=edition), Dice(seed=0)
    fight = engine.start("Benchmark", rules, Grid.parse(_GROUND))
    level = min(20, math.ceil(sheet.cr))
    for number, kind in enumerate(_PARTY, 2):
        hero = sheet_of(create(Options(name=kind, classes=kind, level=level), rules), rules)
        join = commands.Join(number, number, hero, at=f"B{number + 2}")
        fight, _ = engine.apply(fight, Actor(number), join, dice)
    add = commands.AddMonsters(sheet, 1, FOES, "J5")
    fight, _ = engine.apply(fight, Actor(1, gm=True), add, dice)
    return sorted(forecast(fight, FIGHTS, seed=0).unruled)


def is_settled(block: StatBlock, sheet: Sheet, entry: Trait) -> bool:
    """Whether the GM is never asked about it, nor about any action or named spell that it uses.

    A list of spells counts once it is read. Its spells are counted with the whole monsters.
    """
    if spells := _spells(sheet, entry):
        ruleset = built_in(block.edition)
        return not any(spell_action(ruleset, *spell, sheet).needs_ruling for spell in spells)
    name, text = bare(read_heading(entry.name).name), tidy(entry.text)
    actions: list[Action] = [action for action in sheet.actions if action.text in text]
    actions = actions or [action for action in sheet.actions if bare(action.name) == name]
    if not actions:
        return bool(read_magic(entry, block)) or is_automated(sheet, entry)
    steps = {step for action in actions for routine in action.routines for step in routine}
    used = [action for action in sheet.actions if action.name in steps]
    return not any(action.needs_ruling for action in actions + used)


def _spells(sheet: Sheet, entry: Trait) -> list[tuple[str, Spellcasting]]:
    title = read_heading(entry.name).name
    return [
        pair for pair in sheet.granted.values() if pair[1].grant and pair[1].grant.title == title
    ]


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--edition", type=Edition, choices=list(Edition), default=Edition.E2014)
    parser.add_argument("--book", type=Path, help="a file of monsters, in place of an SRD")
    parser.add_argument("--names", action="store_true", help="also list what falls short")
    options = parser.parse_args()
    if options.book:
        print(book_table(options.book))
        return
    edition, sheets = options.edition, foes(options.edition)
    fought = {sheet.name: rulings_in_fights(sheet, edition) for sheet in sheets}
    quiet = sum(not asked for asked in fought.values())
    print(table(edition), monster_table(edition), sep="\n\n")
    print(f"| No ruling in {FIGHTS} automatic fights | {quiet} | {quiet / len(fought):.1%} |")
    for sheet in sheets if options.names else ():
        spells = spell_rulings(sheet, edition)
        faults = [rulings(sheet), spells, unplayed_traits(sheet), fought[sheet.name]]
        if any(faults):
            print(sheet.name, *(", ".join(names) or "-" for names in faults), sep=" | ")


if __name__ == "__main__":
    main()
