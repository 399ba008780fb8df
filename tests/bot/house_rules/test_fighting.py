"""The rules of blows and wounds, with their settings, as a table reaches them from Discord."""

POKE, ZAP, SLAM = "action:poke target:orc", "action:zap target:orc", "action:slam target:ana"
WAIT = "action:wait"


async def test_s2_a_ready_is_kept_from_round_to_round(arena):
    await arena.duel("B2", "H2", hp=6)
    await arena.wave(ana='action:poke when:"comes within reach"', orc=WAIT)
    await arena.wave(orc=WAIT)
    await arena.wave(orc=SLAM)
    assert await arena.each("hp") == {"Ana": 40, "Orc": 0}


async def test_s3_s6_a_champion_doubles_the_whole_of_a_vital_strike(arena, table):
    await arena.start()
    await arena.hero("Ana", sheet='class:fighter level:9 subclass:champion scores:"18 8 8 8 8 8"')
    await arena.monster("Orc", hp=200)
    assert "= 20" in await table.play("ana: /check what:athletics")
    out = await arena.wave(ana=f"{POKE} vital:true", orc=WAIT, d20="19")
    assert "19 + 5 − 5 vital strike = 19" in out
    assert (await arena.each("hp"))["Orc"] == 200 - 2 * 22


async def test_s5_an_unseen_attacker_has_advantage_in_melee_only(arena, table):
    await arena.start()
    await arena.hero("Ana", sheet="class:rogue level:3")
    await arena.monster("Orc")
    await table.play("gm: /condition target:ana add:invisible\ndice d6 1")
    shot = await arena.wave(ana=ZAP, orc=WAIT)
    assert "advantage" not in shot.public
    assert (await arena.each("hp"))["Orc"] == 24
    assert "(advantage: unseen" in await arena.wave(ana=POKE, orc=WAIT)


async def test_s6_the_feats_raise_a_vital_strike_to_ten(arena):
    await arena.start()
    await arena.hero("Ana", sheet='class:fighter level:4 feats:"great weapon master"')
    await arena.hero("Bo", sheet="class:fighter level:4 feats:sharpshooter")
    await arena.monster("Orc", hp=100)
    await arena.wave(ana=f"{POKE} vital:true", bo=f"{ZAP} vital:true", orc=WAIT)
    assert (await arena.each("hp"))["Orc"] == 100 - 16 - 14


async def test_s9_running_provokes_and_backing_away_costs_double(arena, table):
    await arena.duel("J5", "K5")
    for order, square, hp in (
        ('move:"away from orc" action:wait', "D5", 33),
        ('move:"back from orc" action:wait', "G5", 40),
        ('move:"back from orc" action:dash', "D5", 40),
    ):
        await arena.wave(ana=order, orc=WAIT)
        ana = await table.creature("Ana")
        assert (ana["square"], ana["hp"]) == (square, hp)
        await table.play("gm: /undo")
    assert "no Disengage" in await table.refused("ana: /declare action:disengage")


async def test_s9_the_backless_leave_unharmed(arena, table):
    await arena.duel("J5", "K5")
    await table.play("gm: /fight set who:orc backless:true")
    await arena.wave(ana=WAIT, orc='move:"away from ana" action:wait')
    assert await arena.each("hp") == {"Ana": 40, "Orc": 30}
    assert (await arena.each("square"))["Orc"] == "Q5"


async def test_s9_the_helpless_provoke_but_the_downed_only_if_the_gm_says(arena, table):
    await arena.duel("J5", "K5")
    await table.play("gm: /condition target:ana add:paralysed rounds:1")
    await arena.wave(orc=WAIT)
    assert (await arena.each("hp"))["Ana"] == 33
    await table.play("gm: /hp target:ana change:=0")
    await arena.wave(orc=WAIT)
    assert (await arena.each("hp"))["Ana"] == 0
    await table.play("gm: /campaign settings strike_downed:always")
    await arena.wave(orc=WAIT)
    assert (await arena.each("hp"))["Ana"] == -7


async def test_s10_a_fall_of_100_feet_by_size(arena, table):
    await arena.start()
    dice = {"Orc": 10, "Ogre": 20, "Hill Giant": 40, "Roc": 80, "Cat": 5, "Rat": 2}
    await table.play("\n".join(f'gm: /fight add monster:"{name}" hp:100' for name in dice))
    await table.play("dice d6 1\ngm: /fall target:foes feet:100")
    assert await arena.each("hp") == {name: 100 - count for name, count in dice.items()}
    await table.play("gm: /fall target:ogre feet:500")
    assert (await arena.each("hp"))["Ogre"] == 40


async def test_s12_dexterity_is_zero_when_paralysed_but_not_when_restrained(arena, table):
    await arena.start()
    for name, armour in ("Ana", "studded leather"), ("Bo", "half plate"), ("Cy", "plate"):
        await arena.join(name, f'class:fighter level:1 scores:"16 20 8 8 8 8" armor:"{armour}"')
    await table.play("gm: /condition target:party add:restrained")
    assert await arena.sheets("ac") == {"Ana": 17, "Bo": 17, "Cy": 18}
    await table.play("gm: /condition target:party add:paralysed")
    assert await arena.sheets("ac") == {"Ana": 7, "Bo": 10, "Cy": 18}


async def test_s14_a_failure_costs_a_fifth_and_healing_counts_up(arena, table):
    await arena.duel()
    await table.play("dice d20 9\ngm: /hp target:ana change:-50")
    await arena.wave(orc=WAIT)
    assert (await arena.each("hp"))["Ana"] == -18
    await table.play("gm: /hp target:ana change:+18")
    assert {"unconscious", "stable"} <= set((await arena.each("conditions"))["Ana"])
    await table.play("gm: /hp target:ana change:+1\ndice d20 13\ngm: /hp target:ana change:-33")
    assert {"stunned", "dying"} <= set((await arena.each("conditions"))["Ana"])
    await arena.wave(orc=WAIT, d20="9")
    assert (await arena.each("conditions"))["Ana"] == ["dead"]


async def test_s14_monsters_die_at_zero_unless_important_or_the_setting_says(arena, table):
    await arena.start()
    await table.play("""
        gm: /fight add monster:wolves count:3 hp:10
        gm: /fight set who:wolf2 important:true
        gm: /hp target:"wolf 1, wolf 2" change:-12
        gm: /campaign settings monsters_die:"as characters do"
        gm: /hp target:wolf3 change:-12
    """)
    assert await arena.each("hp") == {"Wolf 1": 0, "Wolf 2": -2, "Wolf 3": -2}


async def test_s15_a_parry_replaces_ac_even_when_lower_or_only_when_higher(arena, table):
    await arena.start()
    await arena.hero("Ana", sheet="class:fighter level:11")
    await arena.monster("Orc", more="count:2", hp=100)
    orders = {"ana": "action:poke parry:3", "orcs": SLAM}
    out = await arena.wave(**orders, d20="18 11 9 13")
    assert "= 15 (against parry 23), miss" in out
    assert "= 17 (against parry 14), hit" in out
    await arena.wave(**orders, d20="2 3 2 3")
    assert (await arena.each("hp"))["Ana"] == 40 - 3 * 7
    await table.play('gm: /campaign settings parry:"only when higher"')
    await arena.wave(**orders, d20="2 3 2 3")
    assert (await arena.each("hp"))["Ana"] == 40 - 3 * 7
