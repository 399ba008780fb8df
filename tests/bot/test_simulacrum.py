"""S16 between fights."""

MADE = """
ana: /character create name:Ana class:wizard level:13
ana: /character spell name:"simulacrum, magic missile"
gm: /fight start
ana: /join
gm: /fight add monster:commoner hp:500
ana: /declare action:simulacrum target:Ana
gm: /declare who:commoner action:wait
gm: /resolve
ana: /declare action:wait
ana: /declare who:"Ana's Simulacrum" action:"magic missile" target:commoner
gm: /declare who:commoner action:wait
gm: /resolve
gm: /hp target:"Ana's Simulacrum" change:-3
gm: /fight end
"""
AGAIN = """
gm: /fight start
ana: /join
ana: /declare who:"Ana's Simulacrum"
"""


async def test_s16_the_copy_follows_its_maker_and_regains_spell_points_by_resting(table):
    await table.play(MADE)
    assert "Spell points 36/38" in (await table.play(AGAIN)).to("ana")
    await table.play("gm: /fight end\nana: /rest kind:long")
    assert "Spell points 38/38" in (await table.play(AGAIN)).to("ana")
    copy = await table.creature("Ana's Simulacrum")
    assert copy["max_hp"] - copy["hp"] == 3
