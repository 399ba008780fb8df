"""Height at the table: set, tapped, shown and exported."""

ALOFT = """
    gm: /fight start preset:field
    ana: /character create name:Ana class:rogue level:3 species:aarakocra
    ana: /join
    gm: /fight add monster:harpy
    gm: /fight set who:Harpy height:60
"""


async def heights(table):
    return {each["name"]: each["height"] for each in (await table.fight())["creatures"]}


async def test_a_flyer_takes_off_by_the_panel_and_the_board_and_export_have_its_height(table):
    assert "60 ft" in (await table.play(ALOFT)).public
    assert await heights(table) == {"Ana": 0, "Harpy": 60}
    out = await table.play("""
        ana: pick "Dodge"
        ana: pick "Up 15 ft"
        gm: /declare who:Harpy action:dodge move:"down 20"
        gm: /resolve
        ana: press "Replay"
    """)
    after = await heights(table)
    assert after == {"Ana": 15, "Harpy": 40}
    assert ".gif" in [path.suffix for path in out.files]
