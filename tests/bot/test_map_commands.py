"""/map, and the maps that a fight starts with."""

from PIL import Image

from tests.support.openings import DUEL, ON_A_MAP


def picture(out, member):
    (path,) = [path for m in out.messages if m.to == member for path in m.files]
    return path.read_bytes()


async def test_a_fight_starts_on_a_map_from_a_file(table, tmp_path):
    (tmp_path / "hall.txt").write_text("....\n.#..\n....\n")
    await table.play("gm: /fight start map:hall.txt\ngm: /fight add monster:orc at:D3")
    assert (await table.creature("Orc"))["square"] == "D3"
    assert "B2" in await table.refused("gm: /map place who:Orc at:B2")
    await table.play("gm: /map wall at:B2 kind:floor\ngm: /map place who:Orc at:B2")
    assert (await table.creature("Orc"))["square"] == "B2"


async def test_a_bad_map_starts_no_fight(table, tmp_path):
    (tmp_path / "ragged.txt").write_text("....\n..\n....\n")
    assert "2" in await table.refused("gm: /fight start map:ragged.txt")
    assert "bridge" in await table.refused("gm: /fight start preset:moon")
    assert "one map" in await table.refused("gm: /fight start map:ragged.txt preset:cave")


async def test_a_secret_door_looks_like_wall_to_all_but_the_gm(table):
    await table.play(ON_A_MAP)
    show = "ana: /map show\ngm: /map show"
    walled = await table.play(f"gm: /map wall at:C7\n{show}")
    secret = await table.play(f'gm: /map wall at:C7 kind:"secret door"\n{show}')
    assert picture(walled, "ana") == picture(secret, "ana")
    assert picture(walled, "gm") != picture(secret, "gm")


async def test_cover_is_explained_with_a_picture(table):
    await table.play(ON_A_MAP)
    out = await table.play('bo: /map cover attacker:Bo target:"Goblin 1"')
    assert "half cover" in out.to("bo").lower()
    assert picture(out, "bo")


async def test_the_gms_picture_goes_under_the_grid_and_comes_away(table, tmp_path):
    Image.new("RGB", (320, 240), "olive").save(tmp_path / "art.png")
    await table.play(ON_A_MAP)
    plain = picture(await table.play("ana: /map show"), "ana")
    out = await table.play("gm: /map picture file:art.png\nana: /map show")
    assert picture(out, "ana") != plain
    assert picture(out, "all")
    assert picture(await table.play("gm: /map picture\nana: /map show"), "ana") == plain


async def test_a_fight_with_no_map_says_so(table):
    await table.play(DUEL)
    for command in ("show", "wall at:A1", "place who:Ana at:A1", "cover attacker:Ana target:Ana"):
        assert "map" in await table.refused(f"gm: /map {command}")
