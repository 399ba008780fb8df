from dataclasses import replace

import pytest

from rules.characters import Options, add_spell, create, edit, forget, sheet_of, unautomated
from rules.model import HouseRules
from rules.packs import built_in, read_pack
from rules.refusals import Refusal

PACK = """
[feature.ox]
title = "Strong as an Ox"
aliases = "Oxen"
modifiers = { on = "save.str", grant = "advantage" }

[spell.zap]
title = "Blue Spark"
level = 0
attack = true
range = 30
damage = "1d6 lightning"
"""
RETIRING = "[feature.ox]\nretired = true\n[spell.zap]\nretired = true"


def under(*packs):
    ruleset = built_in()
    for pack in packs:
        ruleset = ruleset.layered(read_pack(pack))
    return replace(HouseRules(), ruleset=ruleset)


def wizard(rules, feats="none", level=3, **options):
    return create(Options(name="Ana", classes="wizard", level=level, feats=feats, **options), rules)


@pytest.mark.parametrize("typed", ["Strong as an ox", "OXEN", "ox"])
def test_a_homebrew_feat_is_stored_by_its_key(typed):
    rules = under(PACK)
    ana = wizard(rules, typed)
    assert ana.feats == ("ox",)
    assert "ox" in sheet_of(ana, rules).features
    assert unautomated(ana, rules.ruleset) == []
    assert forget(ana, "strong as an ox", rules).feats == ()


def test_a_feat_kept_by_name_comes_to_life_when_the_campaign_learns_it():
    assert "ox" in sheet_of(wizard(under(), "oxen"), under(PACK)).features


def test_what_is_retired_stays_with_whoever_has_it_and_goes_to_no_one_else():
    before, after = under(PACK), under(PACK, RETIRING)
    ana = add_spell(wizard(before, "oxen"), "zap", before.ruleset)
    ana = edit(ana, Options(feats="oxen, alert"), after)
    assert (ana.spells, ana.feats) == (("Blue Spark",), ("ox", "alert"))
    with pytest.raises(Refusal, match="offers no feat"):
        wizard(after, "oxen")
    with pytest.raises(Refusal, match="offers no spell"):
        add_spell(wizard(after), "zap", after.ruleset)


@pytest.mark.parametrize("name", ["invisible", "dead", "raging", "knows shield", "moonbeam"])
def test_a_feat_named_like_a_condition_or_a_spell_at_work_gains_nothing(name):
    rules = under()
    assert sheet_of(wizard(rules, name), rules) == sheet_of(wizard(rules), rules)
    assert unautomated(wizard(rules, name), rules.ruleset) == [name.title()]
