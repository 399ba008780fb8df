PACK = """
[feature.grit]
title = "True Grit"
gained = "fighter (gunner) 3"
sheet.speed = 15
uses.count = 4
"""


async def test_an_imported_subclass_reaches_a_character_made_before_it(table, tmp_path):
    (tmp_path / "pack.toml").write_text(PACK)
    await table.play("gm: /campaign new")
    await table.play("ana: /character create name:Ana class:fighter level:3 subclass:gunner")
    assert "True Grit" not in await table.play("ana: /character show")
    await table.play("gm: /homebrew import file:pack.toml")
    sheet = await table.play("ana: /character show")
    assert "True Grit" in sheet
    assert "45" in sheet
