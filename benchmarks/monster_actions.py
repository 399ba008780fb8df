"""Counts the SRD's monsters, and their actions and traits, that never stop a round for a ruling."""

import math
import sys
from collections import Counter
from collections.abc import Callable

from rules import engine
from rules.characters import Options, create, sheet_of
from rules.content import monster, monster_block, monster_names
from rules.content.activities import spell_action
from rules.content.played_traits import has_bearing, is_automated, is_played, is_played_whole
from rules.content.prose.headings import read_heading
from rules.content.prose.words import tidy
from rules.dice import Dice
from rules.forecast import forecast
from rules.grid import Grid
from rules.model import FOES, Action, Actor, HouseRules, Sheet, Trait, commands
from rules.packs import built_in

FIGHTS = 5  # for each monster
_PARTY = ("barbarian", "fighter", "monk", "rogue")  # no spells, so any ruling is the monster's
_GROUND = "\n".join(["." * 16] * 12)


def table() -> str:
    """In Markdown, as the manual has it. Each entry of each stat block counts once."""
    totals, settled = Counter[str](), Counter[str]()
    for name in monster_names():
        sheet, block = monster(name), monster_block(name)
        outcomes = {
            "Actions": [_is_settled(sheet, entry) for entry in block.actions],
            "Legendary actions": [_is_settled(sheet, entry) for entry in block.legendary_actions],
            "Reactions": [
                is_automated(sheet, Trait(f"{read_heading(entry.name).name} Reaction", entry.text))
                for entry in block.reactions
            ],
            "Traits that bear on a fight": [
                is_automated(sheet, entry) for entry in block.traits if has_bearing(entry)
            ],
        }
        for kind, results in outcomes.items():
            totals[kind] += len(results)
            settled[kind] += sum(results)
    rows = (f"| {k} | {n} | {settled[k]} | {settled[k] / n:.1%} |" for k, n in totals.items())
    return "\n".join(["| Entries | In the SRD | Played | Share |", "|---|--:|--:|--:|", *rows])


def monster_table() -> str:
    """The same for whole monsters."""
    sheets = foes()
    counts = {title: sum(not faults(sheet) for sheet in sheets) for title, faults in BARS.items()}
    rows = (f"| {title} | {n} | {n / len(sheets):.1%} |" for title, n in counts.items())
    head = f"| Of the {len(sheets)} monsters of CR 1 and up | Monsters | Share |"
    return "\n".join([head, "|---|--:|--:|", *rows])


def foes() -> list[Sheet]:
    return [sheet for sheet in map(monster, monster_names()) if sheet.cr >= 1]


def rulings(sheet: Sheet) -> list[str]:
    """Whatever of its own, other than a spell, can stop a round."""
    half_read = [t.name for t in sheet.traits if is_played(t) and not is_played_whole(t, sheet)]
    return [action.name for action in sheet.actions if action.needs_ruling] + half_read


def spell_rulings(sheet: Sheet) -> list[str]:
    return [
        name
        for magic in sheet.spellcasting
        for name in magic.spells
        if spell_action(built_in(), name, magic, sheet).needs_ruling
    ]


def unplayed_traits(sheet: Sheet) -> list[str]:
    """Those that bear on a fight, and reactions. The GM is told of them as the monster arrives."""
    return [t.name for t in sheet.traits if has_bearing(t) and not is_automated(sheet, t)]


def rulings_in_fights(sheet: Sheet) -> list[str]:
    """What was put to the GM in seeded fights, with automatic orders, against a party of four."""
    rules, dice = HouseRules(), Dice(seed=0)
    fight = engine.start("Benchmark", rules, Grid.parse(_GROUND))
    level = min(20, math.ceil(sheet.cr))
    for number, kind in enumerate(_PARTY, 2):
        hero = sheet_of(create(Options(name=kind, classes=kind, level=level), rules), rules)
        join = commands.Join(number, number, hero, at=f"B{number + 2}")
        fight, _ = engine.apply(fight, Actor(number), join, dice)
    add = commands.AddMonsters(sheet, 1, FOES, "J5")
    fight, _ = engine.apply(fight, Actor(1, gm=True), add, dice)
    return sorted(forecast(fight, FIGHTS, seed=0).unruled)


BARS: dict[str, Callable[[Sheet], list[str]]] = {
    "No action, reaction, legendary action or trait can stop the round": rulings,
    "Nor can any of its spells": lambda sheet: rulings(sheet) + spell_rulings(sheet),
    "Every trait that bears on a fight is played": unplayed_traits,
}


def _is_settled(sheet: Sheet, entry: Trait) -> bool:
    """Whether the GM is never asked about it, nor about any action that it can use."""
    actions: list[Action] = [action for action in sheet.actions if action.text in tidy(entry.text)]
    steps = {step for action in actions for routine in action.routines for step in routine}
    used = [action for action in sheet.actions if action.name in steps]
    return bool(actions) and not any(action.needs_ruling for action in actions + used)


def main() -> None:
    """With `--names`, it also lists what falls short."""
    fought = {sheet.name: rulings_in_fights(sheet) for sheet in foes()}
    quiet = sum(not asked for asked in fought.values())
    print(table(), monster_table(), sep="\n\n")
    print(f"| No ruling in {FIGHTS} automatic fights | {quiet} | {quiet / len(fought):.1%} |")
    for sheet in foes() if "--names" in sys.argv else ():
        faults = [rulings(sheet), spell_rulings(sheet), unplayed_traits(sheet), fought[sheet.name]]
        if any(faults):
            print(sheet.name, *(", ".join(names) or "-" for names in faults), sep=" | ")


if __name__ == "__main__":
    main()
