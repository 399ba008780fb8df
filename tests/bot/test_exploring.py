"""Exploring through the real cogs: by taps, with the XP it pays, and with nothing given away."""

from bot.console.session import DUNGEON_DEMO

OPENING = """
    gm: /fight start name:Crypt preset:dungeon
    ana: /character create name:Ana class:fighter level:5
    ana: /join at:D11
    ana: /item add name:torch
    ana: /item equip name:torch
    gm: /fight add monster:orc at:M9
"""
SECRETS = """
    gm: /fight add monster:ogre at:X3
    gm: /fight add monster:commoner name:Sildar side:party at:C2
    gm: /fight add monster:assassin hidden:true at:B13
    gm: /map trap at:H10,L12 text:"Darts: 2d6 piercing damage. Find DC 25."
    gm: /map wall at:G10 kind:"secret door"
    gm: /map light level:bright at:U14:Y16
"""
PRYING = """
    ana: /fight status
    ana: /fight log
    ana: /map show
    ana: /map trap
    ana: /declare
    ana: /declare action:longbow target:Ogre
    ana: /declare action:longbow target:Assassin
    ana (dm): follow Sildar
    ana (dm): disarm H10
    ana (dm): open G10
    cy: /fight status
"""
COMPLETED = ('/declare target:""', '/declare action:""', '/declare move:""', '/use what:""')


async def all_that_others_see(new_table, secrets):
    async with new_table() as table:
        await table.play(f"""{OPENING}{secrets}
            gm: /fight explore
            ana (dm): we go north
            dice d20 10
            ana (dm): I search
        """)
        await table.play(PRYING, refusals=True)
        offered = [await table.complete(f"ana: {line}") for line in COMPLETED]
        await table.play("""
            ana: /map show
            gm: /map place who:Ana at:H11
            ana (dm): we open the east door
            gm: /resolve
            ana: /declare action:longbow target:Orc move:K11
            gm: /declare who:orc action:dodge
            gm: /resolve anyway:true
            ana: press "Replay"
            cy: press "Replay"
            ana: /fight log
        """)
        seen = [
            (m.to, m.place, m.text, m.pings, [path.read_bytes() for path in m.files])
            for m in table.history.messages
            if m.to != "gm"
        ]
        return seen, offered, table.history.to("gm")


async def test_darkness_traps_and_dormant_rooms_change_nothing_that_others_see(new_table):
    seen, offered, gms = await all_that_others_see(new_table, "")
    seen_too, offered_too, gms_too = await all_that_others_see(new_table, SECRETS)
    assert "watched by Assassin" in gms_too
    assert "Assassin" not in gms
    assert [each[:4] for each in seen] == [each[:4] for each in seen_too]
    assert seen == seen_too
    assert offered == offered_too


async def test_exploring_by_taps_pays_xp_once_and_undo_takes_it_back(table):
    await table.play(f"""{OPENING}
        gm: /map place who:Ana at:H11
        gm: /declare
        gm: press "Explore"
        ana: pick "Door, east (J11)"
    """)
    assert "Only the GM" in (await table.play('ana: press "Start the round"', refusals=True)).text
    await table.play("""
        gm: pick "Orc"
        gm: /hp target:orc change:-50
        gm: /fight explore
        gm: /undo
        gm: /fight explore
        ana (dm): go to M9
        gm: /fight end
    """)
    assert "6,600 of" in (await table.play("ana: /character show")).text


async def test_the_second_demo_explores_by_torchlight_into_an_ambush(table):
    told = (await table.play(DUNGEON_DEMO.read_text())).text
    for moment in ("finds a trap", "disarms", "watched by", "Bugbear dies", "Mira is found"):
        assert moment in told


async def test_one_tap_makes_a_light_for_whoever_cannot_see(table):
    await table.play("""
        gm: /fight start preset:dungeon
        ana: /character create name:Ana class:fighter level:3
        bo: /character create name:Bo class:wizard level:3
        bo: /character spell name:light
        ana: /join at:D11
        bo: /join at:C11
        gm: /map light level:dark at:A1:Z17
    """)
    assert "**Order:** Light" in (await table.play('bo: press "Cast Light"')).text
    out = await table.play("""
        gm: /fight explore
        ana: press "Light a torch"
    """)
    assert "Ana gains Torch" in out.public
    out = await table.play("ana: /declare")
    assert "torchlit" in out.text
    assert "Light a torch" not in out.text
