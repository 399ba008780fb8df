"""Spells with no bearing on a fight."""

import pytest

from rules.content import spell_names
from tests.support.content import SPELLS

WIZARD = """
    gm: /fight start
    ana: /character create name:Ana class:wizard level:5
    ana: /character spell name:"light, mage hand, message, detect magic, minor illusion"
    ana: /join
    gm: /fight add monster:ogre
    gm: /declare who:Ogre action:dodge
"""


def test_every_spell_has_an_entry_that_is_played_or_narrated_but_not_both():
    assert set(spell_names()) <= set(SPELLS)
    assert [name for name, spell in SPELLS.items() if spell.is_played and spell.narrated] == []


@pytest.mark.parametrize("order", ["light", "mage hand", "message target:Ogre"])
async def test_it_is_told_and_stops_nothing(table, order):
    out = await table.play(f"{WIZARD}    ana: /declare action:{order}\n    gm: /resolve")
    assert f"casts {order.partition(' target')[0].title()}" in out.public
    assert "ruling" not in out
    assert (await table.fight())["round"] == 2


async def test_the_gm_hears_of_a_question_and_concentration_holds(table):
    out = await table.play(f"{WIZARD}    ana: /declare action:detect magic\n    gm: /resolve")
    assert "Detect Magic: What the caster learns is for you to tell" in out.to("gm")
    assert "for you to tell" not in out.seen_by("ana")
    out = await table.play("gm: /condition target:Ana remove:concentrating")
    assert "Detect Magic" in out.public


async def test_with_a_note_it_is_one_ruling_that_shows_the_spell(table):
    order = 'ana: /declare action:"mage hand" note:"I pull the lever"'
    out = await table.play(f"{WIZARD}    {order}\n    gm: /resolve")
    assert "I pull the lever" in out.to("gm")
    assert "It comes with Mage Hand: A spectral" in out.to("gm")
    await table.play('gm: press "Done"')
    assert (await table.fight())["round"] == 2


async def test_one_that_could_bear_on_the_fight_is_ruled_on(table):
    out = await table.play(f"{WIZARD}    ana: /declare action:minor illusion\n    gm: /resolve")
    assert "Your ruling on Ana's Minor Illusion" in out.to("gm")
