"""G and W, with their settings, as a table reaches them from Discord."""

from tests.support.arena import OPEN_GROUND

POKE, ZAP, SLAM = "action:poke target:orc", "action:zap target:orc", "action:slam target:ana"
WAIT = "action:wait"
WALL = "..........\n" + "....#.....\n" * 3 + "..........\n" * 2


async def test_g_a_diagonal_costs_five_feet_or_five_and_ten_in_turn(arena, table):
    await arena.duel("A1", "T1")
    await arena.wave(ana="move:G7 action:wait", orc=WAIT)
    assert (await arena.each("square"))["Ana"] == "G7"
    await table.play('gm: /campaign settings diagonals:"5 and 10 feet in turn"')
    await arena.wave(ana="move:A1 action:wait", orc=WAIT)
    assert (await arena.each("square"))["Ana"] == "C3"


async def test_g1_flanking_needs_a_partner_next_to_the_target_or_anywhere(arena, table):
    await arena.duel("B2", "C2")
    await arena.monster("Elf", "D2", "side:elves")
    orders = {"ana": POKE, "orc": WAIT, "elf": WAIT}
    assert "10 + 5 + 2 flanking = 17, hit" in await arena.wave(**orders)
    await table.play("gm: /map place who:elf at:F2")
    assert "10 + 5 = 15" in await arena.wave(**orders)
    await table.play("gm: /campaign settings flanking:anywhere")
    assert "+ 2 flanking" in await arena.wave(**orders)
    await table.play("gm: /fight set who:elf hidden:true")
    assert "10 + 5 = 15" in await arena.wave(**orders)


async def test_g2_a_wall_blocks_sight(arena):
    await arena.start(WALL)
    await arena.hero("Ana", "A3")
    await arena.monster("Orc", "D3")
    await arena.wave(ana=ZAP, orc="move:F3 action:wait", d20="5 15 10")
    assert await arena.each("square") == {"Ana": "A3", "Orc": "F3"}
    assert (await arena.each("hp"))["Orc"] == 30


async def test_g3_an_enemy_gives_half_cover_but_an_ally_or_a_corpse_none(arena, table):
    await arena.start("........\n")
    await arena.hero("Ana", "A1")
    await arena.monster("Pal", "C1", "side:party")
    await arena.monster("Imp", "E1")
    await arena.monster("Orc", "H1")
    await arena.wave(ana=ZAP, foes=WAIT, pal=WAIT, d20="6")
    assert (await arena.each("hp"))["Orc"] == 30
    await table.play("gm: /hp target:imp change:-30")
    await arena.wave(ana=ZAP, orc=WAIT, pal=WAIT)
    assert (await arena.each("hp"))["Orc"] == 26


async def test_g3_without_a_map_the_order_states_cover_and_flanking(arena):
    await arena.duel()
    await arena.wave(ana=f"{ZAP} cover:three-quarters", orc=WAIT, d20="9")
    assert (await arena.each("hp"))["Orc"] == 30
    await arena.wave(ana=f"{POKE} cover:half flanking:true", orc=WAIT, d20="5")
    assert (await arena.each("hp"))["Orc"] == 24


async def test_w1_orders_are_secret_and_editable_unless_the_settings_say(arena, table):
    await arena.duel()
    await arena.hero("Bo")
    out = await table.play(f"ana: /declare {POKE}\nana: /declare {ZAP}\nbo: /fight status")
    assert "Zap → Orc" not in out.seen_by("bo") + out.seen_by("gm")
    await table.play("""
        gm: /campaign settings orders:"final at once" allies_see:always gm_sees:"as they arrive"
    """)
    out = await table.play(f"bo: /declare {POKE}")
    assert "Poke → Orc" in out.to("ana")
    assert "Poke → Orc" in out.to("gm")
    assert "final" in await table.refused("bo: /declare action:dodge")


async def test_w2_an_arrow_lands_before_a_runner_and_the_action_of_the_next_is_kept(arena):
    await arena.duel("B2", "G2", hp=3)
    await arena.hero("Bo", "B4")
    out = await arena.wave(ana=ZAP, bo=POKE, orc=SLAM)
    assert await arena.each("hp") == {"Ana": 40, "Bo": 40, "Orc": 0}
    assert "contest" not in out
    assert "Last call: Bo" in out.public


async def test_w3_the_winner_strikes_first_and_a_tie_drops_both(arena, table):
    await arena.duel("B2", "C2", hp=5)
    await table.play("gm: /hp target:ana change:=7")
    await arena.wave(ana=POKE, orc=SLAM, d20="15 5 10")
    assert await arena.each("hp") == {"Ana": 7, "Orc": 0}
    await table.play("gm: /undo")
    await arena.wave(d20="5 15 10")
    assert await arena.each("hp") == {"Ana": 0, "Orc": 5}
    await table.play("gm: /undo")
    await arena.wave(d20="10")
    assert await arena.each("hp") == {"Ana": 0, "Orc": 0}


async def test_w3_a_creature_that_wins_leaves_the_blast(arena, table):
    await arena.start(OPEN_GROUND)
    await arena.wizard("Bo", "A1")
    await arena.monster("Orc", "L5")
    await table.play("dice d6 1")
    await arena.wave(bo="action:fireball target:L5", orc="move:R5 action:wait", d20="15 5 2")
    assert (await arena.each("hp"))["Orc"] == 22
    await table.play("gm: /undo")
    await arena.wave(d20="5 15 2")
    assert (await arena.each("hp"))["Orc"] == 30


async def test_w4_a_delay_holds_the_round_open_or_the_last_call_always_does(arena, table):
    await arena.duel()
    await arena.wave(ana="action:delay", orc=WAIT)
    assert await arena.round() == 1
    await arena.wave(ana=ZAP)
    assert (await arena.round(), (await arena.each("hp"))["Orc"]) == (2, 26)
    await table.play("gm: /campaign settings last_call:always")
    await arena.wave(ana=ZAP, orc=WAIT)
    assert await arena.round() == 2
    await arena.wave()
    assert await arena.round() == 3


async def test_w5_intelligence_17_observing_at_4_reads_11_and_below(arena, table):
    await arena.start()
    await arena.hero("Ana", sheet='class:fighter level:1 scores:"10 10 10 17 10 10"')
    out = await table.play("""
        gm: /fight add monster:goblin name:Dim scores:"10 10 10 11 10 10"
        gm: /fight add monster:goblin name:Wit scores:"10 10 10 12 10 10"
        ana: /observe penalty:4
        gm: /declare who:"dim, wit" action:scimitar target:ana
    """)
    assert "Dim: Scimitar → Ana" in out.to("ana")
    assert "Wit: Scimitar" not in out.seen_by("ana")
    assert "final" in await table.refused("gm: /declare who:dim action:dodge")
    await table.play("gm: /hp target:dim change:=1")
    assert "Initiative contest: Dim 10 > Ana 6" in await arena.wave(ana="action:poke target:dim")
    assert "− 4 Observe = 6" in await table.play('ana: press "Dice"')


async def test_w6_the_unwary_lose_the_round_and_the_wary_declare_after_the_ambush(arena, table):
    await arena.start()
    await arena.hero("Ana")
    await arena.hero("Bo")
    await arena.monster("Orc", more="hidden:true")
    await table.play("gm: /fight surprise who:Ana state:unwary")
    await table.play("gm: /fight surprise who:Bo state:wary")
    assert "unwary" in await table.refused("ana: /declare action:dodge")
    await arena.wave(orc=SLAM)
    await arena.wave(bo=ZAP)
    assert await arena.each("hp") == {"Ana": 33, "Bo": 40, "Orc": 26}
    assert await arena.round() == 2


async def test_w7_dodge_covers_the_round_and_regeneration_opens_the_next(arena, table):
    await arena.start()
    await arena.hero("Ana")
    await table.play("gm: /fight add monster:trolls\ngm: /hp target:troll change:=50")
    await arena.wave(ana="action:dodge", troll="action:claw target:ana", d20="19 2")
    assert await arena.each("hp") == {"Ana": 40, "Troll": 60}
