"""/map, and the maps that a fight starts with."""

import io

from PIL import Image

from tests.support.openings import DUEL, ON_A_MAP
from tests.support.vtt import light, two_rooms


def picture(out, member):
    shown = (m for m in out.messages if m.to == member and m.place != "DM")
    (path,) = [path for m in shown for path in m.files]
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


async def test_a_universal_vtt_map_brings_its_picture_doors_and_dark(table, tmp_path):
    dark = {"ambient_light": "ff101010"}
    (tmp_path / "inn.dd2vtt").write_bytes(two_rooms(environment=dark, lights=[light(1, 1)]))
    out = await table.play("gm: /fight start map:inn.dd2vtt")
    assert "10 feet of wall, 5 feet of closed door and 1 light" in out.to("gm")
    assert "feet of" not in out.to("all")
    red, green, blue = Image.open(io.BytesIO(picture(out, "gm"))).getpixel((200, 200))
    assert min(red, green) > 2 * blue
    await table.play("""
        ana: /character create name:Ana class:fighter level:3
        ana: /join
        gm: /fight add monster:orc
        ana: /declare action:"door on D2"
        gm: /declare who:orc action:dodge
    """)
    out = await table.play("gm: /resolve")
    assert "opens the door between C2 and D2" in out.to("all")
    assert "Orc" not in out.to("all")  # it stands in the dark


async def test_each_thing_on_an_edge_looks_different_but_a_secret_door_to_players(table):
    await table.play(ON_A_MAP)
    seen = {}
    for kind in ("floor", "wall", "door", "open door", "window", "portcullis", "secret door"):
        out = await table.play(f'gm: /map wall at:"C7 west" kind:"{kind}"\ngm: /map show')
        seen[kind] = picture(out, "gm"), picture(await table.play("ana: /map show"), "ana")
    assert len({gm for gm, _ in seen.values()}) == len(seen)
    assert seen["secret door"][1] == seen["wall"][1] != seen["door"][1]


async def test_the_export_has_the_thin_walls(table):
    await table.play(f'{ON_A_MAP}\ngm: /map wall at:"C7 west" kind:door')
    assert (await table.fight())["edges"] == [{"between": ["B7", "C7"], "mark": "+"}]


async def test_a_universal_vtt_map_can_be_uploaded_on_the_panel(table, tmp_path):
    (tmp_path / "inn.uvtt").write_bytes(two_rooms(environment={"ambient_light": "ff808080"}))
    await table.play('gm: /fight start\ngm: press "GM panel"\ngm: pick "Upload a map"')
    assert "It is dim" in await table.play('gm: fill "Map file" "inn.uvtt"')
    shown = Image.open(io.BytesIO(picture(await table.play("gm: /map show"), "gm")))
    red, green, blue = shown.getpixel((200, 200))
    assert 128 > min(red, green) > 2 * blue
