"""The manual's feat and subclass, and others, played with no Python of their own."""

import re
from pathlib import Path

import pytest

from bot.importers import homebrew
from rules.characters import Options, create, forget, sheet_of, subclass_names, unautomated
from rules.mechanics import repertoire
from rules.mechanics.status import armor_class
from rules.model import Ability, HouseRules
from rules.packs import BadPack, Ruleset, built_in, read_pack
from rules.refusals import Refusal
from tests.support.content import taught
from tests.support.duel import SIXTEENS
from tests.support.fight import Skirmish

PAGE = (Path(__file__).parents[2] / "docs/classes.md").read_text(encoding="utf-8")
(EXAMPLE,) = re.findall(r"```toml\n(.*?)```", PAGE, re.DOTALL)


def as_built_in(text):
    added = (entry.keyed(entry.key, built_in=True) for entry in read_pack(text).entries)
    return Ruleset([*built_in(), *added])


def as_imported(text):
    return built_in().layered(homebrew.read(text.encode(), "ours.toml", built_in()).pack)


either_way = pytest.mark.parametrize("learnt", [as_built_in, as_imported])


def made(ruleset, classes, level, **options):
    rules = HouseRules(ruleset=ruleset)
    build = create(Options(name="Ana", classes=classes, level=level, **options), rules)
    return build, sheet_of(build, rules)


def bout(ruleset, classes, level, **options):
    fight = Skirmish(ruleset=ruleset)
    fight.hero("Ana", classes, level, scores=SIXTEENS, **options)
    fight.dummy()
    for sides in (4, 6, 8, 10, 12):
        fight.faces(sides, 2)
    fight.d20(15)
    return fight


def spells(sheet):
    return {spell for magic in sheet.spellcasting for spell in magic.spells}


@either_way
def test_a_new_feat_is_one_entry(learnt):
    _, sheet = made(learnt(EXAMPLE), "wizard", 1, feats="Longshanks")
    assert (sheet.speed, sheet.skills["Athletics"]) == (35, 2)


@either_way
def test_a_new_subclass_is_offered_and_gains_its_features_by_level(learnt):
    ruleset = learnt(EXAMPLE)
    assert subclass_names("cleric", ruleset) == [*subclass_names("cleric", built_in()), "Grove"]
    build, first = made(ruleset, "cleric", 1, subclass="Grove Domain", weapons="longsword")
    assert unautomated(build, ruleset) == []
    assert first.actions[0].attack_bonus == 2 + first.modifier(Ability.STR)
    assert "bark's rebuke" not in first.features
    assert {"Entangle", "Call Lightning"} & spells(first) == {"Entangle"}
    assert "Call Lightning" in spells(made(ruleset, "cleric", 5, subclass="grove")[1])
    assert "Entangle" not in spells(made(ruleset, "cleric", 5, subclass="life")[1])
    with pytest.raises(Refusal, match="subclass of the cleric"):
        made(ruleset, "rogue", 3, subclass="grove")
    with pytest.raises(Refusal, match="comes with one of Ana's features"):
        forget(build, "entangle", HouseRules(ruleset=ruleset))


@either_way
def test_a_new_subclass_plays(learnt):
    fight = bout(learnt(EXAMPLE), "cleric", 2, subclass="grove", ac=10)
    for _ in range(2):
        fight.declare("Dummy", "Slam", "Ana")
        fight.round()
    assert fight.wounds("Dummy") == 4  # it has one Channel Divinity


def test_a_given_number_holds_what_the_sheet_adds_and_a_modifier_counts_on_top():
    ruleset = taught('[feature.ward]\nmodifiers = { on = "ac", add = 1 }')
    for given, ac in ((None, 16 + 2 + 1 + 1), (15, 15 + 1)):
        fight = bout(ruleset, "fighter", 1, feats="defense, ward", ac=given)
        assert armor_class(fight["Ana"], fight.rules) == ac


def test_an_innate_spell_is_cast_once_a_day_from_its_level():
    ruleset = taught(
        '[feature.ember]\nsheet = { at = "level 3", innate = ["burning hands", "fire bolt"] }'
    )
    assert not made(ruleset, "fighter", 2, feats="ember")[1].spellcasting
    fight = bout(ruleset, "fighter", 3, feats="ember")
    for spell in ("burning hands", "fire bolt", "fire bolt"):
        fight.declare("Ana", spell, "Dummy")
        assert "Ana casts" in fight.round()
    with pytest.raises(Refusal):
        fight.declare("Ana", "burning hands", "Dummy")


def test_a_new_manoeuvre_is_chosen_like_the_rest_and_excludes_them_on_one_attack():
    ruleset = taught("""
        [feature.gash]
        chosen = "combat superiority"
        option = true
        triggers = { on = "hits", pool = "Superiority dice", group = "manoeuvre", damage = 7 }
    """)
    fight = bout(ruleset, "fighter", 3, subclass="battle master", feats="gash, trip attack")
    assert "riposte" not in fight["Ana"].sheet.features
    fight.declare("Ana", "longsword", "Dummy", using="gash, trip attack")
    fight.round()
    assert fight.wounds("Dummy") == 2 + 3 + 7
    assert repertoire.left(fight.scene, fight["Ana"], "Superiority dice") == 3


def test_an_action_can_give_a_fist_dice():
    claws = '[feature.claws]\nactions = { name = "Claws", weapon.having = "unarmed", '
    fight = bout(taught(claws + 'damage = "1d6 slashing" }'), "fighter", 1, feats="claws")
    fight.declare("Ana", "claws", "Dummy")
    assert "5 slashing" in fight.round()


def test_new_words_for_a_class_feature_leave_it_with_its_class():
    ruleset = taught('[feature."fast movement"]\nreplaces = true\nsheet.speed = 20')
    assert made(ruleset, "barbarian", 5)[1].speed == 50


def test_a_retired_subclass_stays_with_who_chose_it_and_a_gift_to_all_goes():
    ruleset = taught(EXAMPLE + '[feature.spry]\ngained = "level 1"\nsheet.speed = 5')
    assert made(ruleset, "cleric", 2)[1].speed == 35
    names = ("spry", "warden's lore", "bark's rebuke")
    ruleset = ruleset.layered(
        read_pack("".join(f'[feature."{n}"]\nretired = true\n' for n in names))
    )
    sheet = made(ruleset, "cleric", 2, subclass="grove")[1]
    assert (sheet.speed, "bark's rebuke" in sheet.features) == (30, True)
    assert subclass_names("cleric", ruleset) == subclass_names("cleric", built_in())


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ('gained = "fihgter 3"', 'gained.*such as "monk 7"'),
        ('gained = "fighter 21"', "gained"),
        ('gained = "spell 1"', "must name a class"),
        ('chosen = "metamgic"', "chosen"),
        ('sheet.spells = "Firebal"', "no spell called “Firebal”"),
        ('sheet.speed = "1d4"', "not dice"),
        ("sheet.shield = true", "changes nothing"),
        ('actions = { weapon.melee = true, effects = "prone" }', "`effects` does not go with"),
        ('triggers = { on = "hits", around = "other", damage = 1 }', "`around` needs `within`"),
    ],
)
def test_a_bad_entry_is_named_with_its_fault(line, why):
    with pytest.raises(BadPack, match=why):
        as_imported(f"[feature.odd]\n{line}")
