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
                gm: /fight add monster:ogre at:E6 hp:{hp} ac:{ac}
                gm: /declare who:ogre action:greatclub target:Ana
                {lurker and "gm: /fight add monster:spy hidden:true at:N2"}
                {lurker and f"gm: /declare who:spy action:wait move:{lurker}"}
            """)
            out = await table.play("""
                dice d20 15
                ana: /declare action:longsword target:ogre
                gm: /resolve
                ana: /fight log
            """)
            shown = [m for m in out.messages if m.to != "gm"]
            return [(m.text, [path.read_bytes() for path in m.files]) for m in shown]

    assert await report(200, 10, "") == await report(230, 14, "O3")
