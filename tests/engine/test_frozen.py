"""The quick frozen dataclasses of the model, and what is remembered on them."""

import copy
import pickle
from dataclasses import FrozenInstanceError, field, replace

import pytest

import rules.features  # noqa: F401  (registers the catalogue)
from rules.content import monster
from rules.mechanics import repertoire
from rules.mechanics.catalogue import has
from rules.model import (
    SPELL_POINTS,
    Creature,
    Effect,
    HouseRules,
    Inventory,
    Possession,
    evolve,
    frozen,
    values_of,
)
from rules.packs import built_in
from rules.refusals import Refusal
from rules.terms import Edition, Rule


@frozen
class Purse:
    owner: str
    gold: int = 0
    debts: dict[str, int] = field(default_factory=dict, compare=False)


def orc():
    return Creature(1, "Orc", monster("orc"), "foes", 15)


def test_one_is_made_compared_and_shown_as_any_dataclass():
    purse = Purse("Ana", gold=3)
    assert values_of(purse) == {"owner": "Ana", "gold": 3, "debts": {}}
    assert purse.debts is not Purse("Bo").debts
    assert {purse} == {Purse("Ana", 3)} == {evolve(Purse("Bo", 3), owner="Ana")}
    assert repr(evolve(purse, gold=4)) == "Purse(owner='Ana', gold=4, debts={})"
    with pytest.raises(TypeError, match="owner"):
        Purse()


def test_neither_a_new_one_nor_a_copy_can_be_changed():
    for purse in (Purse("Ana"), evolve(Purse("Ana"), gold=1), copy.copy(Purse("Ana"))):
        assert type(purse) is Purse
        with pytest.raises(FrozenInstanceError):
            purse.gold = 9


def test_a_field_may_have_any_ordinary_name():
    @frozen
    class Form:
        fields: list[str] = field(default_factory=list)
        changes: int = 0
        original: bool = True

    assert values_of(evolve(Form(), changes=2)) == {"fields": [], "changes": 2, "original": True}


def test_a_copy_refuses_a_field_that_its_class_lacks():
    with pytest.raises(AttributeError, match="silver"):
        evolve(Purse("Ana"), silver=1)


def test_a_copy_of_a_sheet_works_out_its_names_afresh():
    sheet = monster("orc")
    assert "rage" not in sheet.keys
    assert "rage" in evolve(sheet, features=("rage",)).keys


@pytest.mark.parametrize("change", [evolve, replace])
def test_what_a_creature_has_follows_each_thing_that_it_comes_from(change):
    plain, ring = orc(), Inventory((Possession("Ring of Protection", equipped=True),))
    assert not any(has(plain, name) for name in ("prone", "pack tactics", "ring of protection"))
    assert has(change(plain, effects=(Effect("prone"),)), "prone")
    assert has(change(plain, sheet=monster("wolf")), "pack tactics")
    assert has(ringed := change(plain, inventory=ring), "ring of protection")
    assert not has(change(ringed, true_form=plain.sheet), "ring of protection")
    assert change(plain, ruleset=built_in(Edition.E2024)).memo.profile is None


def test_the_price_of_a_spell_follows_what_has_been_spent():
    mage, rules = Creature(1, "Mage", monster("mage"), "foes", 40), HouseRules()
    assert repertoire.spell(mage, "Fireball", None, rules)[2] == {SPELL_POINTS: 5}
    slots = HouseRules(off=frozenset({Rule.SPELL_POINTS}))
    assert repertoire.spell(mage, "Fireball", None, slots)[2] == {"Level 3 slots": 1}
    with pytest.raises(Refusal, match="has 0 left"):
        repertoire.spell(evolve(mage, spent={SPELL_POINTS: 99}), "Fireball", None, rules)


def test_a_wound_keeps_the_memo_and_a_pickle_leaves_it_out():
    plain = orc()
    weapons = repertoire.melee_weapons(plain, HouseRules())
    assert evolve(plain, hp=1).memo.stock.melee_weapons is weapons
    sent = pickle.loads(pickle.dumps(plain))
    assert sent == plain
    assert sent.memo.stock is None
