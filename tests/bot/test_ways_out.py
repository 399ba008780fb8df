"""Fleeing, surrendering and sparing, through the real commands and panels."""

SCENE = """
    gm: /fight start preset:field
    ana: /character create name:Ana class:fighter level:5
    ana: /join at:C5
    gm: /fight add monster:orc count:2 at:H5
"""


async def test_one_tap_takes_out_those_who_fled_and_they_count_for_xp(table):
    await table.play(SCENE)
    out = await table.play("""
        ana: /declare action:dodge
        gm: /declare who:"Orc 1" move:flee
        gm: /declare who:"Orc 2" action:surrender
        gm: /resolve
    """)
    assert "Got away: Orc 1" in out.to("gm")
    assert "got away" not in out.seen_by("ana").lower()
    out = await table.play('gm: press "Take out those who fled"')
    assert "Orc 1 has fled" in out.public
    assert "Ana earns 200 XP" in await table.play("gm: /fight end")


async def test_the_new_orders_are_on_the_panel(table):
    await table.play(SCENE)
    out = await table.play("""
        ana (dm): /declare action:longsword target:"Orc 1"
        ana (dm): /declare
        ana (dm): pick "Take cover"
        ana (dm): press "Options"
        ana (dm): pick "Nonlethal" "At once"
    """)
    assert "take cover (at once, nonlethal)" in out.line(5).to("ana")
