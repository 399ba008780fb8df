"""/check, /save, /rest, /time and /xp."""

import pytest


@pytest.fixture
async def party(table):
    await table.play("""
        gm: /campaign new
        ana: /character create name:Ana class:fighter level:3 scores:"19 14 14 10 12 8" hp:30
        bob: /character create name:Bob class:wizard level:1
    """)
    return table


async def test_s1_a_check_is_public_and_counts_an_odd_score(party):
    out = await party.play("dice d20 10\nana: /check what:str dc:15\nana: /save what:dex dc:15")
    assert "= 15" in out.line(2).public
    assert "= 12" in out.line(3).public


async def test_a_mode_picks_the_die(party):
    for mode, total in (("adv", 19), ("disadvantage", 5)):
        out = await party.play(f"dice d20 3 17\nana (dm): /save what:dexterity mode:{mode}")
        assert f"= {total}" in out.dms("ana")


async def test_a_check_in_a_fight_is_shown_once_and_a_hidden_monsters_to_the_gm_alone(party):
    await party.play("gm: /fight start\nana: /join\ngm: /fight add monster:goblin hidden:true")
    out = await party.play("ana: /check what:athletics\ngm: /check what:stealth who:goblin")
    assert out.public.count("Athletics") == 1
    assert "Goblin" in out.to("gm")
    assert "Goblin" not in out.seen_by("ana")


async def test_s13_a_long_rest_heals_only_by_hit_dice(party):
    await party.play("ana: /hp target:Ana change:-20\nana: /rest kind:long")
    assert (await party.character("Ana"))["hp"] == 10
    await party.play("dice d10 4\nana: /rest kind:long spend:2")
    assert (await party.character("Ana"))["hp"] == 22


async def test_time_ends_what_was_timed(party):
    await party.play("gm: /condition target:Ana add:poisoned rounds:20\ngm: /time advance:1m")
    assert "poisoned" in await party.play("ana: /character show")
    await party.play("gm: /time advance:1m")
    assert "poisoned" not in await party.play("ana: /character show")


async def test_c3_an_award_is_for_each_or_split_by_level(party):
    await party.play("gm: /xp award amount:50 split:true\ngm: /xp award amount:300 who:bob")
    out = await party.play("ana (dm): /xp show")
    assert "level 3: 937.5 of 2,700\n" in out
    assert "level 1: 312.5 of 300 ⭐ ready" in out
    assert "Ana" not in await party.play("ana: /xp show who:bob")


async def test_refusals_name_the_cause(party):
    for line, cause in {
        "ana: /check what:juggling": "juggling",
        "ana: /check what:str mode:lucky": "advantage",
        "ana: /save what:dex who:Bob": "Bob",
        "cy: /check what:str": "character",
        "ana: /rest kind:long spend:9": "Hit Di",
        "ana: /time advance:1h": "GM",
        "gm: /time advance:soon": "5m",
        "ana: /xp award amount:5": "GM",
        "gm: /xp award amount:5 who:Zed": "Zed",
    }.items():
        assert cause in await party.refused(line)
