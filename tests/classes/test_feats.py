from pathlib import Path

import pytest

import rules
from rules.model.commands import CallContest, Surprise
from rules.packs import Feat, built_in
from tests.support.duel import Duel
from tests.support.fight import open_ground


def fighter(feats, **options):
    return Duel("fighter", 3, feats=feats, **options)


def test_great_weapon_master_swings_again_after_a_crit_or_a_kill():
    duel = fighter("gwm", weapons="maul", ground=open_ground())
    duel.d20(20, 10)
    assert duel.dealt("maul") == 11 + 7
    duel.dummy("Rat", hp=1, at="B2")
    duel.act("maul", "Rat")
    assert duel.wounds("Dummy") == 18 + 7


def test_great_weapon_master_leaves_a_planned_bonus_action_alone():
    duel = fighter("gwm", weapons="maul, dagger")
    duel.d20(20, 10)
    assert "swings again" not in duel.act("dagger", bonus="dagger")


def test_sharpshooter_ignores_cover_and_long_range():
    duel = fighter("sharpshooter", weapons="dart", ground=open_ground(), foe={"at": "K1", "ac": 15})
    assert "10 + 5 = 15, hit" in duel.act("dart", cover="three-quarters")


def test_war_caster_keeps_concentration_with_advantage():
    duel = Duel("cleric", 1, feats="war caster")
    duel.act("bless", "Ana")
    assert "advantage: War Caster" in duel.hp("Ana", "-1")


def test_alert():
    duel = fighter("alert")
    duel.do(Surprise("Ana", "unwary"))
    assert duel.conditions("Ana") == ()
    duel.condition("Dummy", "invisible")
    duel.declare("Dummy", "Slam", "Ana")
    assert "advantage" not in duel.round()


@pytest.mark.parametrize(
    ("classes", "feats", "edge"),
    [("fighter", "alert", "+ 5 Alert"), ("barbarian", "none", "advantage: Feral Instinct")],
)
def test_an_edge_in_contests(classes, feats, edge):
    duel = Duel(classes, 7, feats=feats, ground=open_ground())
    duel.declare("Ana", "javelin", "Dummy")
    duel.declare("Dummy", "Slam", "Ana")
    duel.resolve(step=True)
    assert edge in duel.do(CallContest("Ana, Dummy")) + duel.resolve()


def test_crossbow_expert():
    duel = fighter("crossbow expert", weapons="hand crossbow", ground=open_ground())
    story = duel.act("hand crossbow", bonus="hand crossbow")
    assert story.count("hit: 5") == 2
    assert "disadvantage" not in story


def test_polearm_master():
    duel = fighter("polearm master", weapons="glaive")
    duel.faces(4, 1)
    assert "4 bludgeoning" in duel.act("glaive", bonus="polearm butt")


@pytest.mark.parametrize(
    ("feats", "weapon", "damage"),
    [
        ("none", "scimitar", 7),
        ("two-weapon fighting", "scimitar", 10),
        ("dual wielder", "rapier", 7),
    ],
)
def test_two_weapons(feats, weapon, damage):
    assert fighter(feats, weapons=weapon, armor="hide").dealt(weapon, bonus=weapon) == damage


def test_heavy_armor_master():
    assert fighter("heavy armor master", foe={"attack": "Slam +20 10 slashing"}).taken() == 7


@pytest.mark.parametrize(("feats", "safe"), [("mobile", True), ("none", False)])
def test_mobile_leaves_its_target_safely(feats, safe):
    duel = fighter(feats, ground=open_ground())
    story = duel.act("longsword", move="A6", first="act")
    assert ("opportunity attack" not in story) is safe


def test_savage_attacker_takes_the_better_of_two_rolls():
    duel = fighter("savage attacker")
    duel.faces(8, 2, 7)
    assert duel.dealt("longsword") == 10


def test_sentinel_halts_a_runner():
    duel = fighter("sentinel", ground=open_ground())
    duel.declare("Dummy", move="H1")
    duel.round()
    assert duel.square("Dummy") == "B1"


@pytest.mark.parametrize(
    ("feat", "answer"), [("sentinel", "Ana → Dummy"), ("protection", "disadvantage: Protection")]
)
def test_guarding_a_friend(feat, answer):
    duel = fighter(feat, ground=open_ground())
    duel.hero("Bo", at="A2")
    duel.declare("Dummy", "Slam", "Bo")
    assert answer in duel.round()


def test_noisy_armour_hinders_stealth():
    assert "disadvantage: armour" in fighter("none").roll("check", "stealth")


def test_every_feature_on_offer_does_something_or_is_read_by_name():
    source = "".join(
        path.read_text(encoding="utf-8") for path in Path(rules.__file__).parent.rglob("*.py")
    )
    feats = [entry for entry in built_in() if isinstance(entry, Feat)]
    bare = {
        e.key for e in feats if e.stated.keys() <= {"gained", "chosen", "title", "other_options"}
    }
    headings = {entry.chosen for entry in feats}
    assert "persistent rage" in bare
    assert {key for key in bare - headings if f'"{key}"' not in source} == set()


@pytest.mark.parametrize(
    ("classes", "subclass", "option", "pool", "price"),
    [
        ("fighter", "battle master", "trip", "Superiority dice", 1),
        ("monk", None, "stunning strike", "Ki points", 1),
        ("paladin", None, "smite", "Spell points", 2),
    ],
)
def test_the_second_attack_goes_on_once_an_option_has_run_out(
    classes, subclass, option, pool, price
):
    duel = Duel(classes, 5, subclass=subclass, weapons="shortsword")
    duel.spend(pool, duel.left(pool) - price)
    assert duel.act("shortsword", using=option).count("Ana → Dummy") == 2
    assert duel.left(pool) == 0
