"""The GM's panel, step mode, prompts and the GM's changes."""

from tests.support.openings import AT_A_PROMPT, DUEL

STEPPING = (
    DUEL
    + """
    gm: /fight set who:goblins max_hp:50 hp:50
    dice d20 10
    ana: /declare action:longsword target:"Goblin 1"
    gm: /declare who:goblins action:shortbow target:Ana
    gm: /resolve step:true
"""
)


async def test_missing_orders_are_named_with_three_ways_on(table):
    await table.play(DUEL)
    refusal = await table.refused("gm: /resolve")
    assert "Ana" in refusal
    assert "[Remind] [Fill in the monsters] [Go on]" in refusal
    assert (await table.play('gm: press "Remind"')).dms("ana")
    filled = await table.play('gm: press "Fill in the monsters"')
    assert "Waiting for Ana" in filled.to("gm")
    await table.refused('gm: press "Resolve"')
    assert "Goblin 1 → Ana" in (await table.play('gm: press "Go on"')).public


async def test_the_plan_is_private_and_goes_a_step_at_a_time(table):
    out = await table.play(STEPPING)
    assert "1. **Goblin" in out.to("gm")
    assert "Shortbow" not in out.seen_by("ana")
    first = await table.play('restart\ngm: press "Next step"')
    assert "Ana → Goblin 1" not in first.public
    assert "Ana → Goblin 1" in (await table.play('gm: press "Run the rest"')).public


async def test_the_gm_reorders_skips_and_overrides(table):
    await table.play(STEPPING)
    out = await table.play("""
        gm: pick "Skip Goblin 2"
        gm: press "Reorder…"
        gm: fill "Who" "goblin1" "Place" "after Ana"
        gm: press "Override…"
        gm: fill "Who" "Ana" "d20" "19" "Damage" "11"
        gm: press "Run the rest"
    """)
    assert out.public.index("Ana → Goblin 1: 19") < out.public.index("Goblin 1 → Ana")
    assert "Goblin 2 → Ana" not in out.public
    assert (await table.creature("Goblin 1"))["hp"] == 39


async def test_the_gm_calls_a_contest_and_puts_one_first(table):
    await table.play(STEPPING)
    out = await table.play('gm: pick "First: Goblin 2"\ngm: pick "Ana" "Goblin 1"')
    assert "1. **Goblin 2**" in out.line(1).to("gm")
    assert "⏱️" in out.line(2).public


async def test_an_override_that_is_no_number_is_refused(table):
    await table.play(STEPPING + '    gm: press "Override…"')
    assert "“high”" in await table.refused('gm: fill "d20" "high"')


async def test_a_prompt_is_private_and_survives_a_restart(table):
    out = await table.play(AT_A_PROMPT)
    assert "Shield" in out.line(9).dms("bo")
    assert "Shield" not in out.public
    assert "waiting for an answer from @bo" in out.public
    await table.play('restart\nbo: press "Yes"')
    assert (await table.character("Bo"))["hp"] == 40
    assert (await table.fight())["round"] == 2


async def test_the_gm_answers_for_a_player_whose_button_then_does_nothing(table):
    assert "You can answer for @bo" in (await table.play(AT_A_PROMPT)).to("gm")
    await table.play('gm: press "No"')
    assert (await table.character("Bo"))["hp"] < 40
    await table.refused('bo: press "Yes"')


async def test_resolve_shows_the_open_question_again(table):
    await table.play(AT_A_PROMPT)
    assert "Shield" in (await table.play("gm: /resolve")).to("gm")


async def test_a_prompt_reaches_a_player_whose_dms_are_closed(table):
    await table.play("close-dms bo")
    assert "bo" in (await table.play(AT_A_PROMPT)).pings
    await table.play('bo: press "Open"\nbo: press "Yes"')
    assert (await table.character("Bo"))["hp"] == 40


async def test_standing_choices_change_by_command_and_by_menu(table):
    await table.play(DUEL)
    out = await table.play("""
        ana: /reactions reaction:opportunity choice:never
        ana: pick "Ask me about Parry"
    """)
    assert "never" in out.line(2).to("ana").partition("▾")[0]
    assert "**Parry**: ask" in out.line(2).to("ana")


async def test_a_monsters_numbers_are_overridden_as_it_is_added(table):
    await table.play(
        DUEL + '    gm: /fight add monster:orc name:Grum hp:33 ac:19 attack:"Slam +9 2d8+5"'
    )
    assert "**Grum** · 33/33 HP · AC 19" in (await table.play("gm: /fight status")).to("gm")
    assert await table.complete("gm: /declare who:Grum action:sl") == ["Slam"]


async def test_hp_conditions_and_falls_are_undone_one_by_one(table):
    await table.play(DUEL)
    before = await table.export()
    await table.play("""
        gm: /hp target:Ana change:-5 type:fire
        gm: /condition target:Ana add:poisoned rounds:2
        gm: /fall target:Ana feet:10
    """)
    ana = await table.creature("Ana")
    assert ana["hp"] < 23
    assert sorted(ana["conditions"]) == ["poisoned", "prone"]
    await table.play("gm: /undo\ngm: /undo\ngm: /undo")
    assert await table.export() == before


async def test_an_imported_monster_can_be_added(table, tmp_path):
    (tmp_path / "toad.txt").write_text(
        "Mire Toad\nMedium beast, unaligned\n"
        "Armor Class 12\nHit Points 19 (3d8 + 6)\nSpeed 20 ft.\n"
        "STR DEX CON INT WIS CHA\n14 (+2) 10 (+0) 14 (+2) 2 (-4) 10 (+0) 3 (-4)\n"
        "Challenge 1/2 (100 XP)\nActions\n"
        "Bite. Melee Weapon Attack: +4 to hit, reach 5 ft., one target. "
        "Hit: 6 (1d8 + 2) piercing damage.\n"
    )
    await table.play(DUEL + "    gm: /fight import file:toad.txt")
    assert await table.complete("gm: /fight add monster:mire") == ["Mire Toad"]
    assert "Mire Toad" not in await table.complete("ana: /fight add monster:mire")
    await table.play('gm: /fight add monster:"mire toad"')
    assert (await table.creature("Mire Toad"))["hp"] == 19


async def test_a_deadline_shows_on_the_board_until_it_is_turned_off(table):
    await table.play(DUEL)
    assert "Orders are due" in (await table.play("gm: /fight deadline every:2h")).public
    assert "soon" in await table.refused("gm: /fight deadline every:soon")
    out = await table.play("gm: /fight deadline every:off")
    board, panel = sorted((m for m in out.messages if m.before), key=lambda m: m.to == "ana")
    assert "Orders are due" not in board.text + panel.text


async def test_a_prompt_can_be_answered_in_plain_words(table):
    await table.play(AT_A_PROMPT)
    assert "Yes, No, Not this round, Always or Never" in await table.refused("bo (dm): perhaps")
    assert "→ **Yes**" in (await table.play("bo (dm): y")).dms("bo")
    assert (await table.character("Bo"))["hp"] == 40


async def test_resolve_anyway_goes_past_a_question_that_nobody_answers(table):
    await table.play(AT_A_PROMPT + "    gm: /resolve anyway:true")
    assert (await table.fight())["round"] == 2


async def test_a_misspelt_plural_gets_the_monster_suggested(table):
    await table.play("gm: /fight start")
    assert "Did you mean Orc" in await table.refused("gm: /fight add monster:orks")
