import pytest

from rules.model import Ability
from tests.support.duel import SIXTEENS, Duel
from tests.support.fight import open_ground
from tests.support.heroes import most, numbers, sheet


def test_an_artificer_casts_from_its_first_level():
    ana = sheet("artificer", 1)
    assert (ana.max_hp, set(ana.saves)) == (10, {Ability.CON, Ability.INT})
    assert (ana.spellcasting[0].ability, most(ana)["Spell points"]) == (Ability.INT, 4)


def test_its_levels_are_rounded_up_beside_another_class():
    assert most(sheet("artificer 1/wizard 2"))["Spell points"] == 14


@pytest.mark.parametrize(("level", "ac", "dagger"), [(1, 18, 5), (2, 19, 6), (10, 20, 9)])
def test_the_usual_infusions(level, ac, dagger):
    ana = sheet("artificer", level, scores=SIXTEENS)
    assert (ana.ac, numbers(ana, "Dagger")[0]) == (ac, dagger)


def test_flash_of_genius_is_spent_only_where_it_helps():
    duel = Duel("artificer", 7, ground=open_ground())
    duel.hero("Bo", scores="10 10 10 10 10 10", at="A2")
    assert "Flash" not in duel.roll("save", "wis", 14, who="Bo")
    assert "3 Flash of Genius" in duel.roll("save", "wis", 13, who="Bo")


def test_a_mind_sharpener_keeps_a_spell():
    duel = Duel("artificer", 2, feats="mind sharpener")
    duel.act("faerie fire")
    duel.d20(2)
    assert "ends" not in duel.hp("Ana", "-2")
    assert duel.left("Mind Sharpener") == 3


@pytest.mark.parametrize(
    ("subclass", "level", "order", "dealt"),
    [
        ("alchemist", 5, {"action": "fire bolt"}, 4 + 3),
        ("armorer", 5, {"action": "thunder gauntlets"}, 2 * 5),
        ("armorer", 5, {"action": "lightning launcher", "feats": "infiltrator"}, 2 * 5 + 2),
        ("artillerist", 3, {"action": "fire bolt", "bonus": "force ballista"}, 2 + 4),
        ("artillerist", 9, {"action": "fire bolt", "bonus": "flamethrower"}, 4 + 2 + 6),
        ("battle smith", 3, {"action": "dagger", "bonus": "force-empowered rend"}, 6 + 4),
        ("battle smith", 9, {"action": "dagger", "using": "arcane jolt"}, 2 * 6 + 4),
    ],
)
def test_a_specialist_s_damage(subclass, level, order, dealt):
    duel = Duel("artificer", level, subclass=subclass, feats=order.get("feats"))
    assert duel.dealt(**{k: v for k, v in order.items() if k != "feats"}) == dealt


def test_a_battle_smith_fights_with_its_wits():
    ana = sheet("artificer (battle smith)", 3, scores="10 10 10 18 10 10", weapons="maul")
    assert numbers(ana, "Maul") == (7, "2d6+5")


def test_a_protector_shields_its_friends():
    duel = Duel("artificer (artillerist)", 3, ground=open_ground())
    duel.hero("Bo", at="A2")
    duel.act("dodge", "", bonus="protector")
    assert [duel[name].temp_hp for name in ("Ana", "Bo", "Dummy")] == [5, 5, 0]


def test_an_elixir_heals_and_then_wards():
    duel = Duel("artificer (alchemist)", 9)
    duel.hp("Ana", "-10")
    duel.act("healing elixir", "Ana")
    assert (duel.wounds("Ana"), duel["Ana"].temp_hp, duel.left("Experimental Elixir")) == (3, 7, 1)


def test_a_repulsion_shield_and_a_radiant_weapon_answer_a_hit():
    duel = Duel("artificer", 6, feats="repulsion shield", ground=open_ground(), ac=5)
    duel.taken()
    assert (duel.square("Dummy"), duel.left("Repulsion Shield")) == ("E1", 3)
    duel = Duel("artificer", 6, feats="radiant weapon", ac=5)
    duel.taken()
    assert "blinded" in duel.conditions("Dummy")


def test_an_enhanced_focus():
    story = Duel("artificer", 10, feats="enhanced arcane focus").act("fire bolt")
    assert "2 Enhanced Arcane Focus" in story


def test_a_defender_deflects_one_attack_a_round():
    duel = Duel("artificer (battle smith)", 3, ground=open_ground(), foe={"sheet": {"attacks": 2}})
    duel.declare("Dummy", "Slam", "Ana")
    assert duel.round().count("disadvantage: Deflect Attack") == 1


def test_a_defensive_field():
    duel = Duel("artificer (armorer)", 4)
    duel.act("dodge", "", bonus="defensive field")
    assert (duel["Ana"].temp_hp, duel.left("Defensive Field")) == (4, 1)


def test_a_soul_of_artifice_stands_at_one():
    duel = Duel("artificer", 20, hp=10)
    duel.hp("Ana", "-12")
    assert duel["Ana"].hp == 1
