"""Five characters through a campaign, by taps, plain words and commands, as a table plays it."""

import json

from tests.support.character_files import beyond

PLAYERS = ("ana", "bo", "cy", "di", "ed")
JOIN = "\n".join(f"{player}: /join" for player in PLAYERS)
# Two rooms, with a door at D2.
CELLAR = "...#....\n...+....\n...#....\n...#...."


async def make_the_party(table, tmp_path):
    (tmp_path / "di.json").write_text(json.dumps(beyond(name="Di")))
    await table.play(f"""
        ana: /character create name:Ana class:barbarian level:5
        bo: /character create name:Bo class:wizard level:5
        cy: /character create name:Cy class:cleric level:5
        di: /character import file:{tmp_path / "di.json"}
        ed: /character create name:Ed class:rogue+sorcerer level:4
    """)
    assert (await table.character("Ed"))["xp"] == 2 * 2700


async def hp(table, name):
    return (await table.creature(name))["hp"]


async def spring_an_ambush(table, tmp_path):
    (tmp_path / "cellar.txt").write_text(CELLAR)
    arrival = await table.play(f"""
        gm: /fight start name:Cellar map:{tmp_path / "cellar.txt"}
        ana: /join at:C2
        bo: /join at:B2
        gm: /fight add monster:goblin count:2 at:"F1, F3" hidden:true
        ana (dm): open the door and walk to E2
        bo (dm): I cast mage armor on myself
        bo (dm): thanks!
    """, refusals=True)  # fmt: skip
    assert "not an order" in arrival.refusal
    arrival.messages += (await table.play("gm (dm): goblins wait\ngm: /resolve")).messages
    assert "opens the door at D2" in arrival.public
    assert "Goblin" not in arrival.seen_by("ana")

    await table.play("""
        gm: /resolve
        gm: /fight surprise who:party state:wary
        gm (dm): the goblins stab Ana
        dice d20 15
        dice d6 3
        gm: /resolve
    """)
    assert await hp(table, "Ana") == 50 - 2 * (3 + 2)

    await table.play("""
        ana (dm): rage and attack goblins 1 and 2
        dice d12 6
        gm: /resolve step:true
        gm: press "Next step"
        restart
        gm: press "Run the rest"
    """)
    assert await hp(table, "Goblin 2") <= 0
    await table.play("gm: /undo")
    assert await hp(table, "Goblin 2") == 7
    assert "Ana earns 50 XP" in await table.play("gm: /resolve\ngm: /fight end")


async def fight_on_the_road(table):
    await table.play(f"gm: /fight start name:Road\n{JOIN}\ngm: /fight add monster:orc count:3")
    story = await table.play("""
        ana: pick "Orc 1"
        bo: pick "Fireball"
        bo: pick "Orc 2" "Orc 3"
        cy (dm): heal Ana
        di (dm): dodge
        di (dm): never mind
        di (dm): I'll take the dodge action
        ed (dm): hide
        gm: /declare who:orcs action:wait
        dice d20 10
        dice d8 1
        gm: /resolve
    """)
    assert story.public.count("dies") == 3
    assert await hp(table, "Ana") == 40 + 1 + 4
    await table.play("gm: /fight end")


async def rest_and_go_up_a_level(table):
    await table.play("dice d12 1\ngm: /rest kind:long spend:1\ngm: /xp award amount:8000")
    assert (await table.character("Ana"))["hp"] == 45 + 1 + 2
    news = await table.play("bo: /character level\ned: /character level")
    assert "Wizard 6" in news
    assert "Rogue 5 + Sorcerer 5" in news


async def duel_a_mage(table):
    await table.play("""
        gm: /fight start name:Duel
        bo: /join
        gm: /fight add monster:mage
        bo (dm): fireball the mage
        gm (dm): the mage dodges
        dice d20 2
        gm: /resolve
        gm: press "Yes"
    """)
    assert "Counterspell is countered" in await table.play("bo (dm): yes")
    assert await hp(table, "Mage") == 40 - 8 * 3
    await table.play("gm: /fight end xp:0")
    assert (await table.character("Bo"))["spell_points"] == 32 - 2 * 5


async def hold_off_a_horde(table):
    summoning = await table.play("""
        bo: /character spell name:conjure animals
        gm: /fight start name:Horde
        bo: /join
        gm: /fight add monster:zombie count:40
        bo (dm): summon eight wolves
        gm (dm): zombies wait
        gm: /resolve
    """)
    assert "40 Zombies" in summoning.public
    bites = await table.play("""
        bo (dm): my wolves bite zombie 7
        bo (dm): dodge
        gm: press "GM panel"
        gm: press "Repeat"
        dice d20 9
        dice d4 4
        gm: /resolve
    """)
    assert "Zombie 7 dies" in bites.public
    await table.play("gm: /fight end")


async def meet_a_unicorn(table):
    story = await table.play("""
        gm: /fight start name:Glade
        cy: /join
        gm: /fight add monster:unicorn
        cy (dm): guiding bolt it at 2nd level
        gm: /declare who:unicorn action:wait move:"toward Cy" legendary:"hooves on Cy"
        dice d20 15
        gm: /resolve
    """)
    assert "Magic Resistance" in story.public
    assert await hp(table, "Unicorn") == 67
    assert await hp(table, "Cy") == 38 - (2 * 3 + 4)


async def test_a_campaign_from_the_first_door_to_a_legendary_foe(table, tmp_path):
    await make_the_party(table, tmp_path)
    await spring_an_ambush(table, tmp_path)
    await fight_on_the_road(table)
    await rest_and_go_up_a_level(table)
    await duel_a_mage(table)
    await hold_off_a_horde(table)
    await meet_a_unicorn(table)
