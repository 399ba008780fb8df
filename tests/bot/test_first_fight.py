"""A newcomer's first fight, and the routine rounds after it."""

from tests.support.openings import DUEL, ON_A_MAP

ORDERS = """
    ana (dm): /declare action:longsword target:"Goblin 1"
    gm: /declare who:goblins action:scimitar target:Ana
"""


async def test_the_seven_commands(table):
    await table.play(DUEL + "    dice d20 15")
    declared = await table.play(ORDERS)
    assert "Longsword" in declared.dms("ana")
    assert "Scimitar" in declared.to("gm")
    assert "Longsword" not in declared.seen_by("gm")
    assert "Scimitar" not in declared.seen_by("ana")

    resolved = await table.play("gm: /resolve")
    assert "Ana → Goblin 1: 15 + 5 = 20, hit" in resolved.public
    assert "Round 2" in resolved.dms("ana")
    assert (await table.creature("Goblin 1"))["hp"] < 7
    assert (await table.character("Ana"))["hp"] < 28


async def test_one_board_is_edited_in_place(table):
    await table.play(DUEL)
    (board,) = [m for m in (await table.play(ORDERS)).line(1).messages if m.to == "all"]
    assert "⏳ **Ana** · 28/28 HP" in board.before.text
    assert "✅ **Ana** · 28/28 HP" in board.text
    assert "⏳ **Goblin 1** · healthy" in board.text


async def test_a_routine_round_takes_a_player_three_taps_and_the_gm_five(table):
    await table.play(DUEL + "    gm: /fight set who:goblins max_hp:90 hp:90\n    dice d20 9")
    rounds = [
        (
            ['press "Declare"', 'pick "Longsword"', 'pick "Goblin 2"'],
            [
                'press "GM panel"',
                'pick "Goblins"',
                'pick "Ana"',
                'press "GM panel"',
                'press "Resolve"',
            ],
        ),
        (['press "Same again"'], ['press "Repeat"', 'press "Resolve"']),
        (['pick "Goblin 2"'], ['press "Fill in"', 'press "Resolve"']),
    ]
    for number, (players, gms) in enumerate(rounds, 1):
        assert len(players) <= 3
        assert len(gms) <= 5
        taps = [f"ana: {tap}" for tap in players] + [f"gm: {tap}" for tap in gms]
        out = await table.play("\n".join(taps))
        assert "Ana → Goblin 2" in out.public
        assert "Goblin 1 → Ana" in out.public
        assert (await table.fight())["round"] == number + 1


async def test_plain_words_in_a_dm_are_an_order(table):
    await table.play(DUEL)
    said = (await table.play("ana (dm): attack goblin 2 with longsword")).dms("ana")
    assert "Longsword" in said
    assert "Goblin 2" in said


async def test_words_that_cannot_be_read_go_to_the_gm(table):
    await table.play(DUEL)
    assert "GM" in (await table.play("ana (dm): I swing from the chandelier")).dms("ana")
    out = await table.play("gm: /resolve anyway:true")
    assert "I swing from the chandelier" in out.to("gm")


async def test_words_with_no_fight_are_refused(table):
    assert "fight" in await table.refused("ana (dm): attack the goblin")


async def test_a_report_on_a_map_has_its_picture_and_the_next_rounds_buttons(table):
    await table.play(ON_A_MAP)
    out = await table.play("""
        ana: /declare action:longsword target:Ogre
        bo: /declare action:"fire bolt" target:Ogre
        gm: /declare who:"Ogre, goblins" action:dodge
        gm: /resolve
    """)
    (report,) = [m for m in out.messages if m.to == "all" and "Ana → Ogre" in m.text]
    assert [path.name[4:] for path in report.files] == ["round.png"]
    assert "[Declare]" in report.text


async def test_the_end_awards_xp_and_takes_the_buttons_off_the_board(table):
    await table.play(DUEL + "    gm: /hp target:goblins change:-20")
    out = await table.play("gm: /fight end")
    (board,) = [m for m in out.messages if m.before and m.to == "all"]
    assert "[Declare]" not in board.text
    assert (await table.character("Ana"))["xp"] == 1000


async def test_a_player_who_joined_first_gets_a_panel_with_the_foes_on_it(table):
    out = await table.play(DUEL + "    gm: /fight add monster:orc")
    assert "Target" not in out.line(3).dms("ana")
    assert "Target for Longsword: Goblin 1" in out.line(4).dms("ana")
    (edit,) = [m for m in out.line(5).messages if m.to == "ana"]
    assert "Orc" in edit.controls
    assert "Orc" not in edit.before.controls


async def test_the_board_has_a_button_to_join(table):
    await table.play(
        DUEL + '    bo: /character create name:Bo class:bard level:1\n    bo: press "Join"'
    )
    assert await table.creature("Bo")
