"""Every class and subclass under the rules of 2024, with whatever falls through from 2014."""

import pytest

from rules.characters import CLASS_NAMES, subclass_names, unautomated
from rules.content.classes import feature_texts
from rules.content.describing import describe
from rules.content.records import revised_records
from rules.forecast import forecast
from rules.model.commands import FillIn
from rules.names import fold
from rules.packs import Feat
from rules.terms import Edition
from tests.support.fight import Skirmish, open_ground
from tests.support.heroes import REVISED, build, sheet

RULESET = REVISED.ruleset
# A kit, the spell points or a line of another entry plays these. The rest do nothing in a fight.
UNNAMED = {
    "Ability Score Improvement", "Epic Boon", "Spellcasting", "Pact Magic", "Mystic Arcanum",
    "Expertise", "Scholar", "Deft Explorer", "Improved Blessed Strikes", "Improved Elemental Fury",
    "Improved Cunning Strike", "Aura Expansion", "Greater Divine Intervention",
    "Magical Secrets", "Magical Discoveries", "Bonus Proficiencies", "Thieves’ Cant",
    "Second-Story Work", "Ritual Adept", "Memorize Spell", "Evocation Savant",
}  # fmt: skip


@pytest.mark.parametrize("name", revised_records("classes"))
def test_every_feature_of_the_book_has_come_by_its_level(name):
    raw = revised_records("classes")[name]
    for feature in (*raw["features"], *raw["subclass_features"]):
        if feature["name"] in UNNAMED or feature["name"].endswith(" Subclass"):
            continue
        made = sheet(name, feature["level"], REVISED, subclass=raw["subclass"])
        held = [RULESET.passives[key] for key in made.features]
        titles = {fold(title) for entry in held for title in (entry.name, *entry.aliases)}
        assert fold(feature["name"]) in titles


@pytest.mark.parametrize("name", revised_records("classes"))
def test_nothing_that_has_a_name_in_the_book_comes_early(name):
    raw = revised_records("classes")[name]
    features = (*raw["subclass_features"], *raw["features"])
    levels = {fold(each["name"]): each["level"] for each in reversed(features)}
    for level in range(1, 20):
        made = sheet(name, level, REVISED, subclass=raw["subclass"])
        titles = (fold(RULESET.passives[key].name) for key in made.features)
        assert [title for title in titles if levels.get(title, 0) > level] == []


def test_every_feat_and_species_of_the_book_can_be_chosen():
    feats, species = revised_records("feats"), revised_records("species")
    for name in species:
        made = build("fighter", 19, rules=REVISED, species=name, feats=", ".join(feats))
        assert unautomated(made, RULESET) == []


def test_the_books_text_is_found_without_its_stray_headings():
    texts = feature_texts(Edition.E2024)
    assert texts["archery"].endswith("Ranged weapons.")
    assert "Two-Weapon" not in texts["greatweaponfighting"]
    assert "Light property" in texts["twoweaponfighting"]


def test_every_entry_is_described():
    feats = (entry for entry in RULESET if isinstance(entry, Feat) and not entry.internal)
    assert all(describe(entry, RULESET) for entry in feats)


def fought(name, level, subclass=None, ground=None):
    fight = Skirmish(ground, edition="2024", seed=level)
    fight.hero("Ana", name, level, subclass=subclass, hp=300)
    fight.dummy(hp=2000, attack="Slam +5 1d6")
    for _ in range(3):
        fight.do(FillIn("Ana"))
        fight.declare("Dummy", "Slam", "Ana")
        fight.round()
        while fight.prompt:
            fight.answer("No")
    return fight


@pytest.mark.parametrize("level", [1, 3, 5, 11, 20])
@pytest.mark.parametrize("name", CLASS_NAMES)
def test_a_class_and_a_level_fight_by_automatic_orders(name, level):
    book = revised_records("classes").get(name.title(), {})
    fight = fought(name, level, book.get("subclass"), open_ground() if level % 5 else None)
    assert any(e.actor == fight["Ana"].id and e.target == fight["Dummy"].id for e in fight.history)
    assert not [e.text for e in fight.history if "cannot do as ordered" in e.text]


@pytest.mark.parametrize("name", CLASS_NAMES)
def test_every_subclass_of_2014_still_fights(name):
    for subclass in subclass_names(name, RULESET):
        assert fought(name, 14, subclass).wounds("Dummy")


@pytest.mark.parametrize(
    ("name", "subclass", "shown"),
    [
        ("barbarian", "berserker", "Frenzy"),
        ("fighter", None, "off balance"),
        ("paladin", "devotion", "+ 2 Sacred Weapon"),
        ("rogue", None, "advantage: Steady Aim"),
        ("sorcerer", None, "Innate Sorcery"),
    ],
)
def test_automatic_orders_use_what_is_new(name, subclass, shown):
    assert any(shown in event.text for event in fought(name, 4, subclass).history)


def test_a_mastery_makes_a_forecast_better():
    def wins(masteries):
        fight = Skirmish(edition="2024")
        fight.hero("Ana", "fighter", 1, weapons="greatsword", armor="none", masteries=masteries)
        fight.dummy(hp=6, ac=30, attack="Slam +20 3")
        return forecast(fight.fight, 20, 1).victories["party"]

    assert wins("greatsword") > wins("none") + 10
