"""Change only secrets, and nobody else can tell."""

import pytest

OPENING = """
    gm: /fight start name:Ambush {map}
    ana: /character create name:Ana class:fighter level:5
    ana: /join
    bo: /character create name:Bo class:wizard level:5
    bo: /join
    gm: /fight add monster:orc count:2 hp:{hp} ac:{ac}
    {lurker}
    gm: /declare who:orcs {orcs}
    bo: /declare {bo}
"""
PRYING = """
    ana: /fight status
    ana: /fight log
    ana: /map show
    ana: /map cover attacker:Ana target:"Orc 1"
    ana: /map cover attacker:Ana target:Assassin
    ana: /declare
    ana: press "Longsword on Orc"
    ana: press "Withdraw"
    ana: pick "Longbow"
    ana: press "Options"
    ana: press "Back"
    ana: pick "Orc 1"
    ana: press "GM panel"
    ana: /declare who:"Orc 1"
    ana: /declare who:Assassin
    ana: /declare action:longsword target:Assassin
    ana: /declare action:longsword target:Assasin
    ana: /declare action:dash move:K7
    ana: /declare action:dash move:"toward assassin"
    ana: /hp target:Assassin change:-1
    ana: /reactions who:Assassin
    ana: /resolve
    ana (dm): attack the assassin
    ana: /declare action:dodge
    cy: /fight status
    cy: /fight log
"""
COMPLETED = (
    *(f'/declare {option}:""' for option in ("target", "move", "fallback", "who", "action")),
    '/declare who:"Orc 1" action:""',
    '/declare who:Assassin action:""',
    '/fight set who:""',
    '/map cover attacker:Ana target:""',
    '/hp change:1 target:""',
    '/condition target:""',
)
BASE = {"hp": 30, "ac": 13, "lurker": "", "orcs": "action:dodge", "bo": "action:dodge"}
SECRETS = {
    "hp": 47,
    "ac": 17,
    "lurker": "gm: /fight add monster:assassin hidden:true {at}",
    "orcs": "action:javelin target:Ana note:ambush",
    "bo": 'action:"fire bolt" target:"Orc 2"',
}


async def all_that_others_see(new_table, where, secrets):
    async with new_table() as table:
        opening = OPENING.format(map="{map}", **secrets).format(**where)
        await table.play(opening)
        await table.play(PRYING, refusals=True)
        offered = [await table.complete(f"ana: {line}") for line in COMPLETED]
        seen = [
            (m.to, m.place, m.text, m.pings, [path.read_bytes() for path in m.files])
            for m in table.history.messages
            if m.to not in ("gm", "bo")
        ]
        return seen, offered, table.history.to("gm")


@pytest.mark.parametrize(
    "where", [{"map": "", "at": ""}, {"map": "preset:bridge", "at": "at:K7"}], ids=["no map", "map"]
)
async def test_changing_only_secrets_changes_nothing_that_others_see(new_table, where):
    seen, offered, gms = await all_that_others_see(new_table, where, BASE)
    seen_too, offered_too, gms_too = await all_that_others_see(new_table, where, SECRETS)
    assert "Assassin" in gms_too
    assert "Assassin" not in gms
    assert [each[:4] for each in seen] == [each[:4] for each in seen_too]
    assert seen == seen_too
    assert offered == offered_too


async def test_a_round_tells_nothing_of_exact_hp_ac_or_a_creature_that_stays_hidden(new_table):
    async def report(hp, ac, lurker):
        async with new_table() as table:
            await table.play(f"""
                gm: /fight start preset:bridge
                ana: /character create name:Ana class:fighter level:3
                ana: /join at:D6
                gm: /fight add monster:ogre at:H6 hp:{hp} ac:{ac}
                gm: /declare who:ogre action:greatclub target:Ana
                {lurker and "gm: /fight add monster:spy hidden:true at:N2"}
                {lurker and f"gm: /declare who:spy action:wait move:{lurker}"}
            """)
            out = await table.play("""
                dice d20 15
                ana: /declare action:longsword target:ogre
                gm: /resolve
                ana: /fight log
                ana: press "Dice"
                ana: press "Replay"
                cy: press "Replay"
                gm: /fight end xp:100
            """)
            shown = [m for m in out.messages if m.to != "gm"]
            assert "Ana took" in out.dms("ana")
            assert "Ana dealt" in out.public
            assert [path.suffix for path in out.files].count(".gif") == 2
            return [(m.text, [path.read_bytes() for path in m.files]) for m in shown]

    assert await report(200, 10, "") == await report(230, 14, "O3")


# The west room is the party's. Behind its east wall is a room, or solid rock.
HALL = ["#" * 15, *["#.......#{0}#"] * 2, "#.......{1}{0}#", *["#.......#{0}#"] * 2, "#" * 15]
WIZARD = """
    ana: /character create name:Ana class:wizard level:13
    ana: /character spell name:"{spells}"
    ana: /join at:B4
"""
SPELLS = "misty step, dimension door, conjure animals, polymorph, simulacrum, thunderwave"
BO = "bo: /character create name:Bo class:fighter level:1\n"
GO = "\ngm: /resolve anyway:true"
# What is done, and the square on which something may be hiding.
PLACEMENTS = {
    "joining at a square": (BO + "bo: /join at:D3", "D3"),
    "joining": (BO + "bo: /join", "C4"),
    "joining out of reach": (BO + "bo: /join at:K3\nbo: /join at:I4\nbo: /join at:I3", "D3"),
    "joining under its name": (BO.replace("Bo", "Wolf") + "bo: /join", "D3"),
    "coming back": ("ana: /fight remove who:Ana\nLURK\nana: /join", "B4"),
    "summoning": ('ana: /declare action:"conjure animals" target:E4' + GO, "E3"),
    "summoning a crush": (
        'ana: /character edit level:17\nana: /declare action:"conjure animals" level:9 '
        'using:"giant owl" target:G4' + GO,
        "H4",
    ),
    "a simulacrum": ("ana: /declare action:simulacrum target:Ana" + GO, "C4"),
    "misty step": ('ana: /declare bonus:"misty step to E4" action:dodge' + GO, "E4"),
    "dimension door": ('ana: /declare action:"dimension door" target:E4' + GO, "E4"),
    "changing shape": ("ana: /declare action:polymorph target:Ana using:mammoth" + GO, "C5"),
    "growing by an edit": ("ana: /character edit size:huge", "C5"),
    "a push": (
        "gm: /fight add monster:commoner hp:90 at:C4\ndice d20 1\n"
        "ana: /declare action:push target:commoner\ndice d20 20 1" + GO,
        "D4",
    ),
    "rising from the dead": (
        "gm: /fight add monster:orc at:E4\ngm: /hp target:orc change:-99\nLURK\n"
        "gm: /hp target:orc change:=5",
        "E4",
    ),
    "being swallowed and carried off": (
        """
        gm: /fight add monster:"purple worm" at:C3
        gm: /fight set who:Ana max_hp:900
        ana: /reactions reaction:shield choice:never
        gm: /declare who:worm action:bite target:Ana
        dice d20 15 2
        gm: /resolve anyway:true
        gm: /fight set who:worm size:medium
        gm: /map place who:worm at:G4
        """,
        "H4",
    ),
    "the GM's reinforcements": ("gm: /fight add monster:orc count:4 at:F4", "G4"),
}


async def all_that_players_see(new_table, folder, script, lurker, beyond, way):
    (folder / "hall.txt").write_text("\n".join(HALL).format(beyond * 5, way))
    script = script if "LURK" in script else f"LURK\n{script}"
    async with new_table() as table:
        await table.play("gm: /fight start map:hall.txt\n" + WIZARD.format(spells=SPELLS))
        await table.play(script.replace("LURK", lurker), refusals=True)
        await table.play("ana: /fight status\nana: /fight log\nana: /map show")
        shown = [m for m in table.history.messages if m.to != "gm"]
        seen = [(m.to, m.text, [path.read_bytes() for path in m.files]) for m in shown]
        return seen, table.history


@pytest.mark.parametrize("name", PLACEMENTS)
async def test_no_placement_depends_on_a_secret(new_table, tmp_path, name):
    script, square = PLACEMENTS[name]
    called = "Wolf" if "its name" in name else "Wolf 2"
    lurker = f'gm: /fight add monster:wolf name:"{called}" hidden:true at:{square}'
    lurker += f'\ngm: /reactions who:"{called}" reaction:opportunity choice:never'
    seen, plain = await all_that_players_see(new_table, tmp_path, script, "", "#", "#")
    seen_too, secret = await all_that_players_see(new_table, tmp_path, script, lurker, ".", "S")
    assert [each[:2] for each in seen] == [each[:2] for each in seen_too]
    assert seen == seen_too
    assert len(plain.refusals) == (3 if "out of reach" in name else 0)
    assert "reach" in name or "makes way" in secret.to("gm") or "is now" in secret.to("gm")
