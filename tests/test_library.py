"""The library's public surface, and the manual's examples of it."""

import doctest
import subprocess
import sys
from pathlib import Path

import rules

ROOT = Path(__file__).parent.parent


def test_the_manuals_examples_give_what_it_says():
    results = doctest.testfile(str(ROOT / "docs/library.md"), module_relative=False)
    assert (results.failed, results.attempted > 0) == (0, True)


def test_the_public_names_stay():
    promised = "Cover Dice Grid Refusal Space death_odds flanks odds roll roll_many"
    assert all(callable(getattr(rules, name)) for name in promised.split())
    assert rules.__all__ == promised.split()


def test_it_needs_neither_discord_nor_a_database():
    unwanted = "{'bot', 'discord', 'sqlalchemy'}"
    code = f"import sys, rules; rules.roll('d6'); print({unwanted} & set(sys.modules))"
    found = subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True)
    assert found.strip() == "set()"
