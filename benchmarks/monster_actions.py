"""Counts the SRD's monster actions that resolve with no GM ruling."""

from collections import Counter

import rules.features  # noqa: F401  (it fills the catalogue)
from rules.content import monster, monster_block, monster_names
from rules.content.prose.headings import read_heading
from rules.content.prose.words import tidy
from rules.mechanics.catalogue import is_automated
from rules.model import Action, Sheet, Trait


def table() -> str:
    """In Markdown, as the manual has it. Each entry of each stat block counts once."""
    totals, settled = Counter[str](), Counter[str]()
    for name in monster_names():
        sheet, block = monster(name), monster_block(name)
        outcomes = {
            "Actions": [_is_settled(sheet, entry) for entry in block.actions],
            "Legendary actions": [_is_settled(sheet, entry) for entry in block.legendary_actions],
            "Reactions": [
                is_automated(sheet, f"{read_heading(entry.name).name} Reaction")
                for entry in block.reactions
            ],
        }
        outcomes["All three"] = [each for kind in outcomes.values() for each in kind]
        outcomes["Traits"] = [is_automated(sheet, entry.name) for entry in block.traits]
        for kind, results in outcomes.items():
            totals[kind] += len(results)
            settled[kind] += sum(results)
    rows = (f"| {k} | {n} | {settled[k]} | {settled[k] / n:.1%} |" for k, n in totals.items())
    return "\n".join(
        ["| Entries | In the SRD | With no ruling | Share |", "|---|--:|--:|--:|", *rows]
    )


def _is_settled(sheet: Sheet, entry: Trait) -> bool:
    """Whether the GM is never asked about it, nor about any action that it can use."""
    actions: list[Action] = [action for action in sheet.actions if action.text in tidy(entry.text)]
    steps = {step for action in actions for routine in action.routines for step in routine}
    used = [action for action in sheet.actions if action.name in steps]
    return bool(actions) and not any(action.needs_ruling for action in actions + used)


if __name__ == "__main__":
    print(table())
