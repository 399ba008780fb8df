"""A whole book at the table: finding its monsters, and playing what it brings."""

import json

import pytest

from tests.support.open5e import book, creature, spell

FEN = book(
    creature(),
    creature("Bog Wight", cr="3.000", kind="undead"),
    creature("Marsh Light", cr="0.250", kind="undead"),
    spell(),
    spell("Reed Dart", level=0),
)
VOID = book(
    creature("Void Hound", deals="void"),
    creature("Warden", damage_resistances_display="cold, void"),
    spell("Rift", deals="void"),
)


@pytest.fixture
async def fen(table, tmp_path):
    (tmp_path / "fen.zip").write_bytes(FEN)
    out = await table.play("gm: /fight start\ngm: /homebrew import file:fen.zip")
    assert "Imported 2 spells and 3 monsters." in out.to("gm")
    return table


@pytest.mark.parametrize("line", ["/fight add monster", "/lookup name"])
async def test_autocomplete_finds_monsters_by_name_rating_and_type(fen, line):
    assert await fen.complete(f"gm: {line}:bog w") == ["Bog Wight"]
    assert await fen.complete(f"gm: {line}:undead cr 3") == [
        "Bog Wight · CR 3 undead",
        "Mummy · CR 3 undead",
        "Wight · CR 3 undead",
    ]
    assert "Marsh Light · CR 1/4 undead" in await fen.complete(f"gm: {line}:undead 0-1/2")


async def test_lookup_lists_those_that_fit_and_a_player_gets_only_the_srds(fen):
    assert "Bog Wight, Mummy, Wight" in await fen.play("gm: /lookup name:undead cr 3")
    assert "Bog" not in await fen.play("ana: /lookup name:undead cr 3")
    assert len(await fen.complete("ana: /lookup name:undead cr 3")) == 2
    assert "no entry" in await fen.refused("gm: /lookup name:undead cr 29")


@pytest.mark.parametrize(
    ("search", "found"),
    [
        ("undead", "**2 monsters:** Marsh Light (CR 1/4 undead), Bog Wight (CR 3 undead)"),
        ("cr 2", "**1 monster:** Fen Stalker (CR 2 monstrosity)"),
        ("level 2 spell", "**1 spell:** Bog Burst"),
        ("bog", "**1 spell:** Bog Burst\n**1 monster:** Bog Wight (CR 3 undead)"),
        ("qqq", "None of the campaign's homebrew fits “qqq”."),
    ],
)
async def test_the_list_is_searched(fen, search, found):
    assert (await fen.play(f"gm: /homebrew list search:{search}")).text == found


async def test_the_gms_menus_have_the_books_monsters(fen):
    await fen.play('gm: press "Add monsters"\ngm: pick "CR 3"\ngm: pick "Undead"')
    await fen.play('gm: pick "Bog Wight"\ngm: press "Add 1"')
    assert (await fen.creature("Bog Wight"))["hp"] == 45


async def test_a_large_bestiary_is_exported_in_files_that_each_import(fen, monkeypatch):
    monkeypatch.setattr("bot.ui.homebrew._MONSTERS_IN_A_FILE", 2)
    _, *files = (await fen.play("gm: /homebrew export")).files
    said = [(await fen.play(f"gm: /homebrew import file:{file.name}")).text for file in files]
    assert [text.partition("\n")[0] for text in said] == [
        "Imported 2 monsters.",
        "Imported 1 monster.",
    ]


async def test_an_unknown_damage_type_is_kept_and_resisted(table, tmp_path):
    (tmp_path / "void.zip").write_bytes(VOID)
    out = await table.play("gm: /fight start\ngm: /homebrew import file:void.zip")
    assert out.text.count("“void” is kept as a damage type of its own") == 2
    assert "Assumed (“void” is a damage type of its own): Rift" in out
    out = await table.play(
        """
        gm: /homebrew add kind:feature name:Anchored text:You have resistance to void damage.
        ana: /character create name:Ana class:wizard level:5 hp:90 feats:Anchored
        ana: /character spell name:Rift
        ana: /join
        gm: /fight add monster:void hound
        gm: /fight add monster:warden
        dice d20 12
        dice d6 5
        dice d8 4
        gm: /declare who:void hound action:claw target:Ana
        gm: /resolve anyway:true
        """
    )
    assert "6 void (Claw; resisted)" in out.public
    assert (await table.creature("Ana"))["hp"] == 90 - 13 // 2
    await table.play("gm: /resolve anyway:true")
    await table.play(
        "dice d20 2\nana: /declare action:rift target:Warden\ngm: /resolve anyway:true"
    )
    assert (await table.creature("Warden"))["hp"] == 45 - 12 // 2
    await table.play("gm: /hp target:Warden change:-10 type:void")
    assert (await table.creature("Warden"))["hp"] == 39 - 5


async def test_a_misspelt_damage_type_in_a_pack_is_still_refused(table, tmp_path):
    pack = {"spell": {"zap": {"level": 0, "damage": {"dice": "1d4", "type": "lighting"}}}}
    (tmp_path / "pack.json").write_text(json.dumps(pack))
    await table.play("gm: /fight start")
    assert "Try lightning" in await table.refused("gm: /homebrew import file:pack.json")
