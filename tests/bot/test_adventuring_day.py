"""Five imported characters play a day: two fights, healing, loot, a rest and a level."""

import json

from tests.support.party_files import PARTY

MOST_GM_INPUTS = 4
YARD = "\n".join(["#" * 12, *["#..........#"] * 6, "#" * 12])
JOIN = "\n".join(f"{player}: /join" for player in PARTY)
DICE = "\n".join(f"dice d{die}" for die in ("20 14", "12 6", "10 5", "8 4", "6 3", "4 2"))


async def play_round(table, **orders):
    """The GM types /resolve, and then presses whatever it takes to reach the next round."""
    lines = (f"{who}{':' if o[0] == '/' else ' (dm):'} {o}" for who, o in orders.items())
    assert "could not read" not in await table.play("\n".join(lines))
    begun, line = (await table.fight())["round"], "gm: /resolve"
    for _ in range(MOST_GM_INPUTS):
        out = await table.play(line, refusals=True)
        if (await table.fight())["round"] > begun:
            return out
        offered = (
            b for b in ("Done", "Fill in the monsters", "Resolve") if f"[{b}]" in out.to("gm")
        )
        line = f'gm: press "{next(offered)}"'
    raise AssertionError(f"The round took more than {MOST_GM_INPUTS} inputs of the GM's.")


async def column(table, field):
    return {each["name"]: each[field] for each in (await table.export())["characters"]}


async def carried(table, name):
    return {each["name"]: each["count"] for each in (await table.character(name))["items"]}


async def on_the_road(table):
    await table.play(
        f"gm: /fight start name:Road\n{JOIN}\ngm: /fight add monster:ogre count:2 hp:45"
    )
    out = await play_round(
        table,
        ana="I rage and hit ogre 1 with my axe",
        bo="toll ogre 1",
        cy="hexblade's curse and eldritch blast on ogre 1",
        di="stab ogre 1 with wasp",
        ed="vow of enmity on ogre 2, hit it and smite",
    )
    assert "7 force (Eldritch Blast, Hexblade's Curse)" in out.public
    assert "14 piercing + 2 poison (Wasp, Sneak Attack)" in out.public
    assert "12 slashing + 5 radiant (Greataxe, Divine Fury, Rage)" in out.public
    assert "1 bludgeoning (Greatclub; − 9 Stone's Endurance; resisted)" in out.public
    assert (await table.creature("Ogre 1"))["hp"] == 45 - 4 - 7 - 16 - 17
    out = await play_round(
        table,
        ana="attack ogre 2",
        bo="/declare action:toll the dead target:ogre 2",
        cy="rime grip ogre 2",
        di="attack",
        ed="attack",
    )
    assert "Constitution save against Rime Grip: 14 + 3 = 17 against DC 14" in out.public
    assert "900 XP" in await table.play("gm: /fight end")


async def in_camp(table):
    hurt = await column(table, "hp")
    assert "Nothing was spent" in await table.refused("cy: /use what:potion target:Pip")
    await table.play("""
        ed: /use what:lay on hands 7 target:Ilse
        bo: /cast spell:cure wounds
        cy: /item give name:potion to:Ilse
        bo: /use what:potion
        gm: /coins change:+103 gp who:party split:true
        gm: /item add name:greataxe +1 character:Brann
        gm: /item add name:wand of magic missiles character:Tam
    """)
    assert await column(table, "hp") == hurt | {"Ilse": hurt["Ilse"] + 7 + 8 + 6}
    assert await column(table, "coins") == dict.fromkeys(hurt, 20.6) | {"Ilse": 30.6}
    assert (await carried(table, "Ilse"), await carried(table, "Tam")) == (
        {},
        {"Wand of Magic Missiles": 1},
    )
    assert "Stone's Endurance** 0/1" in await table.play("ana: /character show")
    await table.play("gm: /rest kind:short")
    assert "Stone's Endurance** 1/1" in await table.play("ana: /character show")


async def in_the_yard(table):
    start = "gm: /fight start name:Yard map:yard.txt"
    await table.play(f"{start}\n{JOIN}\ngm: /fight add monster:bugbear count:3 at:H3")
    out = await play_round(
        table,
        ana="rage and charge the closest bugbear with my magic greataxe",
        bo="toll the dead on bugbear 2",
        cy="zap bugbear 3 with my wand using 3 charges",
        di="stab bugbear 1",
        ed="attack bugbear 2 and smite",
    )
    assert "Bugbear 3 takes 5 × 3 force" in out.public
    assert "14 + 7 = 21, hit: 13 slashing + 5 radiant (Greataxe +1" in out.public
    assert "8 piercing + 2 poison (Wasp, opportunity attack)" in out.public
    await play_round(table, **dict.fromkeys(PARTY, "attack") | {"cy": "eldritch blast the closest"})
    assert "600 XP" in await table.play("gm: /fight end")


async def test_a_day_takes_at_most_four_inputs_of_the_gms_a_round(table, tmp_path):
    (tmp_path / "yard.txt").write_text(YARD)
    await table.play(f"gm: /campaign new\ngm: /campaign settings pace:quick\n{DICE}")
    for player, raw in PARTY.items():
        (tmp_path / f"{player}.json").write_text(json.dumps(raw))
        await table.play(f"{player}: /character import file:{player}.json")
    # An elf's Keen Senses is her skill, and not the advantage that a beast has by that name.
    assert "Perception: 16" in await table.play("bo: /check what:perception passive:true")

    await on_the_road(table)
    await in_camp(table)
    await in_the_yard(table)

    out = await table.play("gm: /rest kind:long spend:4")
    assert "Wand of Magic Missiles regains 3 (1d6+1), and has 7 of 7" in out
    await table.play("\n".join(f"{player}: /character level" for player in PARTY))
    assert await column(table, "max_hp") == {
        "Brann": 55,
        "Ilse": 38,
        "Tam": 38,
        "Pip": 38,
        "Oda": 44,
    }
    assert "Greataxe +1** +8, 1d12+5 slashing" in await table.play("ana: /character show")
