"""Preparing a fight as a GM does it, and what the players see of that."""

CAMPAIGN = """
    gm: /campaign new name:Barrowdowns
    ana: /character create name:Ana class:wizard level:5
"""
PREPARED = """
    gm (dm): /fight start name:"Old bridge" preset:bridge
    gm (dm): /fight add monster:ogre at:M6 hp:80
    gm (dm): /fight add monster:goblin hidden:true
    gm (dm): /condition target:Ogre add:poisoned
    gm (dm): /fight save name:Toll
"""


async def names(table):
    return [creature["name"] for creature in (await table.fight())["creatures"]]


async def test_preparing_takes_only_taps_and_reaches_only_the_gm(table):
    await table.play(CAMPAIGN)
    out = await table.play("""
        gm (dm): /fight start
        gm: pick "Bridge map"
        gm (dm): /fight add monster:ogre
        gm (dm): /map wall at:B2
        gm: press "Refresh"
        gm: press "Save"
        gm: fill "Save it as" "Toll"
        gm: press "Put it away"
    """)
    assert {message.to for message in out.messages} == {"gm"}
    assert "Put away" in out
    assert await table.complete("gm: /fight start saved:") == ["Toll"]


async def test_a_player_learns_nothing_of_saved_fights(table):
    await table.play(CAMPAIGN)
    lines = [
        f"ana{where}: {command}"
        for where in ("", " (dm)")
        for command in ("/fight start saved:Tol", "/fight delete saved:Tol", "/fight save name:Tol")
    ]
    before = [await table.refused(line) for line in lines]
    await table.play(PREPARED)
    assert [await table.refused(line) for line in lines] == before
    assert [await table.complete(line) for line in lines] == [[]] * len(lines)
    assert await table.complete("ana (dm): /hp target:") == ["Ana"]


async def test_a_fight_in_a_dm_has_no_players_orders_or_clock(table):
    await table.play(CAMPAIGN + PREPARED)
    for line in (
        "/resolve anyway:true",
        "/fight explore",
        "/declare who:Ogre action:dodge",
        "/fight deadline every:1h",
    ):
        assert "only being prepared" in await table.refused(f"gm (dm): {line}")
    assert "only being" in await table.refused("gm (dm): /fight set who:Ogre owner:@ana")


async def test_the_panel_lays_out_a_saved_fight_around_those_who_joined(table):
    await table.play(CAMPAIGN + PREPARED)
    out = await table.play("""
        gm: /fight start
        ana: /join
        gm: /fight add monster:wolf
        gm: /hp target:Ana change:-4
        gm: pick "A saved fight…"
        gm: pick "Toll"
    """)
    assert await names(table) == ["Ana", "Goblin", "Ogre"]
    assert (await table.creature("Ana"))["hp"] == 28
    assert (await table.creature("Ogre"))["conditions"] == ["poisoned"]
    assert "Goblin" not in out.seen_by("ana")
    assert "Toll" not in out.seen_by("ana")
    await table.play('gm: press "Undo"')
    assert await names(table) == ["Ana", "Wolf"]


async def test_a_save_in_mid_round_drops_the_dead_and_what_the_party_cast(table):
    await table.play(CAMPAIGN + PREPARED)
    await table.play("""
        ana: /character spell name:hideous laughter
        gm: /fight start saved:Toll
        ana: /join at:J6
        gm: /hp target:Goblin change:-20
        dice d20 2
        ana: /declare action:"hideous laughter" target:Ogre
        gm: /declare who:Ogre action:wait
        gm: /resolve
    """)
    assert "incapacitated" in (await table.creature("Ogre"))["conditions"]
    await table.play("""
        gm: /resolve anyway:true step:true
        gm: /fight save name:Later
        thread cellar
        gm: /fight start saved:Later name:Rematch
    """)
    assert await names(table) == ["Ogre"]
    assert (await table.creature("Ogre"))["conditions"] == ["poisoned"]
    fight = await table.fight()
    assert (fight["name"], fight["round"]) == ("Rematch", 1)


async def test_it_starts_under_the_present_edition_and_house_rules(table):
    await table.play(CAMPAIGN + PREPARED)
    await table.play("""
        gm (dm): /fight end
        gm: /campaign settings edition:2024
        gm: /campaign settings off:S6
        gm: /fight start saved:Toll
        ana: /join at:L6
    """)
    assert (await table.creature("Goblin"))["max_hp"] == 10  # a Goblin Warrior, and no longer 7
    assert (await table.creature("Ogre"))["max_hp"] == 80
    assert "S6" in await table.refused("ana: /declare action:dagger target:Ogre vital:true")


async def test_replacing_and_deleting(table):
    await table.play(CAMPAIGN + PREPARED)
    out = await table.play("gm (dm): /fight remove who:Ogre\ngm (dm): /fight save name:toll")
    assert "in place of the last" in out
    await table.play("gm: /fight start saved:toll")
    assert await names(table) == ["Goblin"]
    assert "whole name" in await table.refused("gm: /fight delete saved:to")
    await table.play("gm: /fight delete saved:Toll\ngm: /fight end")
    assert "no saved fight" in await table.refused("gm: /fight start saved:Toll")
