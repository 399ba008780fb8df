"""The rules of checks, rests, XP and spells, as a table reaches them from Discord."""

from tests.support.arena import OPEN_GROUND

WAIT = "action:wait"


async def test_s1_an_odd_score_adds_one_to_checks_alone(table):
    out = await table.play("""
        ana: /character create name:Ana class:wizard level:1 scores:"19 9 10 10 10 10"
        dice d20 10
        ana: /check what:strength
        ana: /save what:strength
        ana: /check what:dexterity
    """)
    for line, total in (3, 15), (4, 14), (5, 10):
        assert f"= {total}" in out.line(line)


async def test_c1_a_check_is_open_ended(table):
    await table.play('ana: /character create name:Ana class:monk level:1 scores:"8 8 8 10 8 8"')
    for faces, total in ("20 5", 20), ("20 15", 25), ("20 20 3", 30), ("1 20", 1), ("1 1 4", -16):
        assert f"= {total}" in await table.play(f"dice d20 {faces}\nana: /check what:int")


async def test_s4_c2_spell_point_pools(arena, table):
    pools = {
        "class:wizard level:9": 57,
        "class:wizard level:9 points:formula": 44,
        "class:wizard level:20 points:formula": 146,
        "class:paladin level:1": 0,
        "class:paladin level:5": 14,
        'class:"paladin 5/ranger 3" level:8': 14,
        'class:fighter level:7 subclass:"eldritch knight"': 14,
        "class:cleric+wizard level:3": 28,
    }
    await table.play(
        "\n".join(f"ana: /character create name:A{n} {s}" for n, s in enumerate(pools))
    )
    assert await arena.sheets("spell_points") == {f"A{n}": p for n, p in enumerate(pools.values())}


async def test_c2_xp_is_split_between_concurrent_classes(table):
    await table.play("""
        gm: /campaign new
        ana: /character create name:Ana class:fighter+wizard level:1
        gm: /xp award amount:300
    """)
    assert "600 XP" in await table.refused("ana: /character level")
    await table.play("gm: /xp award amount:300\nana: /character level")
    assert (await table.character("Ana"))["level"] == 2


async def test_s7_the_attack_falls_between_the_payment_and_the_effect(arena, table):
    await arena.start(OPEN_GROUND)
    await arena.wizard("Bo", "B2")
    await arena.monster("Orc", "C2")
    await arena.wave(bo='action:"hold person" target:orc', orc=WAIT, d20="10 2")
    bo = await table.character("Bo")
    assert (bo["hp"], bo["spell_points"]) == (53, 54)
    assert await arena.each("conditions") == {"Bo": [], "Orc": []}
    await arena.wave(bo='action:wait bonus:"misty step" target:F2', orc=WAIT, d20="10")
    bo = await table.creature("Bo")
    assert (bo["hp"], bo["square"]) == (53, "F2")


async def test_s8_casting_is_safe_at_half_speed_and_a_failure_costs_no_points(arena):
    await arena.start(OPEN_GROUND)
    await arena.wizard("Bo", "A1")
    await arena.monster("Orc", "T1")
    missile = 'action:"magic missile" target:orc'
    await arena.wave(bo=f"{missile} move:A5", orc=WAIT, d20="9")
    assert await arena.sheets("spell_points") == {"Bo": 57}
    await arena.wave(bo=f"{missile} move:A2", orc=WAIT)
    assert await arena.sheets("spell_points") == {"Bo": 55}


async def test_s11_perfect_self_takes_five_minutes(table):
    out = await table.play("""
        gm: /campaign new
        ana: /character create name:Ana class:monk level:20
        ana: /character spend name:ki amount:19
        gm: /time advance:4m
        gm: /time advance:1m
        ana: /character show
    """)
    assert "Perfect Self" not in out.line(4)
    assert "4/20" in out.line(6)


async def test_s13_a_long_rest_spends_hit_dice_or_regains_half(arena, table):
    await table.play("""
        ana: /character create name:Ana class:fighter level:5 scores:"10 10 14 10 10 10" hp:60
        ana: /hp target:Ana change:=10
        dice d10 5
        ana: /rest kind:long spend:5
        ana: /rest kind:long
    """)
    assert await arena.sheets("hp") == {"Ana": 45}
    assert "2 left" in await table.refused("ana: /rest kind:long spend:3")
    assert "Song of Rest" in await table.refused("ana: /rest kind:short spend:1")
    await table.play(
        "bo: /character create name:Bo class:bard level:2\nana: /rest kind:short spend:1"
    )
    assert (await arena.sheets("hp"))["Ana"] == 52


async def test_s16_a_simulacrum_has_half_the_levels(arena, table):
    await arena.start()
    await arena.join("Bo", "class:wizard level:13", then="/character spell name:simulacrum")
    await arena.wave(bo="action:simulacrum target:bo")
    copy = 'bo: /declare who:"Bo\'s Simulacrum" action:"magic missile" target:bo'
    assert "highest spell level is 4" in await table.refused(f"{copy} level:5")


async def test_c3_shares_go_by_level_and_those_of_hirelings_are_lost(arena, table):
    await arena.start()
    for name, level in ("Ana", 9), ("Bo", 9), ("Cy", 9), ("Di", 5):
        await arena.join(name, f"class:fighter level:{level}")
    await table.play("gm: /fight end xp:2000")
    assert await arena.sheets("xp") == {"Ana": 48562.5, "Bo": 48562.5, "Cy": 48562.5, "Di": 6812.5}
    out = await table.play("""
        gm: /undo
        gm: /fight add monster:rat count:10 side:party
        gm: /fight end xp:2000
    """)
    assert "Ana earns 428.6 XP" in out.public
    assert "Di earns 238.1 XP" in out.public


async def test_c5_magic_resistance_ends_the_spell_for_every_target(arena, table):
    await arena.start()
    await arena.wizard("Bo")
    await arena.monster("Orc")
    await table.play("gm: /fight add monster:balor\ndice d4 1")
    orders = {"bo": 'action:"magic missile" target:"balor, orc" level:5', "foes": WAIT}
    await arena.wave(**orders, d20="3")
    assert await arena.each("hp") == {"Balor": 262, "Bo": 60, "Orc": 30}
    await arena.wave(**orders, d20="2")
    assert sum((await arena.each("hp")).values()) == 262 + 60 + 30 - 7 * 2


async def test_with_every_rule_switched_off_the_srd_applies(arena, table):
    await arena.start()
    await arena.hero("Ana", sheet='class:fighter level:1 scores:"19 10 10 10 10 10"')
    await table.play("gm: /fight add monster:ogre\ngm: /campaign settings off:all")
    assert "= 24" in await table.play("dice d20 20 15\nana: /check what:strength")
    assert "S6" in await table.refused("ana: /declare action:poke target:ogre vital:true")
    assert "S15" in await table.refused("ana: /declare action:poke parry:1")
    await table.play("dice d6 1\ngm: /fall target:ogre feet:100\ngm: /hp target:ana change:-50")
    assert await arena.each("hp") == {"Ana": 0, "Ogre": 49}
    assert await arena.sheets("ac") == {"Ana": 10}
    await table.play("gm: /hp target:ana change:+1\ngm: /fight end\nana: /rest kind:long")
    assert await arena.sheets("hp") == {"Ana": 40}
