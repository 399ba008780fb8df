"""Who may do what, and in which fight."""

from tests.support.openings import DUEL, ON_A_MAP

SECOND_FIGHT = """
    gm: /fight start name:Crypt
    ana: /character create name:Zed class:rogue level:2
    ana: /join
    gm: /fight add monster:skeleton
"""


async def test_a_player_is_refused_all_that_is_the_gms(table):
    await table.play(ON_A_MAP)
    for command in (
        "/resolve anyway:true",
        "/undo",
        "/fight add monster:orc",
        "/fight set who:Ogre hp:1",
        "/fight surprise who:Ogre state:unwary",
        "/fight remove who:Ogre",
        "/fight forecast",
        "/fight deadline every:5m",
        "/fight end",
        "/condition target:Ogre add:prone",
        "/fall target:Ogre feet:50",
        "/hp target:Ogre change:-5",
        "/map place who:Ana at:A3",
        "/map wall at:A3",
        "/map picture",
        "/declare who:Ogre action:dodge",
        'press "GM panel"',
    ):
        assert "GM" in await table.refused(f"ana: {command}"), command


async def test_a_player_acts_only_for_their_own(table):
    await table.play(ON_A_MAP + "    ana: /hp target:Ana change:=9")
    assert (await table.character("Ana"))["hp"] == 9
    for command in (
        "/declare who:Bo action:dodge",
        "/declare who:Bo",
        "/observe penalty:2 who:Bo",
        "/hp target:Bo change:-1",
        "/reactions who:Bo",
        "/fight remove who:Bo",
    ):
        assert "Bo" in await table.refused(f"ana: {command}"), command


async def test_an_onlooker_is_told_to_join(table):
    await table.play(DUEL)
    assert "Press Join to enter it.\n[Join]" in await table.refused('cy: press "Declare"')
    assert "/join" in await table.refused("cy: /declare action:dodge")


async def test_commands_with_no_fight_say_how_to_start_one(table):
    for command in ("/resolve", "/declare", "/fight status", "/fight add monster:orc", "/map show"):
        assert "/fight start" in await table.refused(f"gm: {command}"), command


async def test_each_channel_and_thread_has_its_own_fight(table):
    await table.play(DUEL + "    thread side" + SECOND_FIGHT + "    channel hall")
    await table.play("gm: /fight start name:Hall\ngm: /fight add monster:orc\nchannel table")
    await table.play("gm: /fight end")
    fights = (await table.export())["encounters"]
    assert [fight["ended"] for fight in fights] == [True, False, False]
    assert [len(fight["creatures"]) for fight in fights] == [3, 2, 1]


async def test_a_player_in_two_fights_is_asked_which_and_loses_nothing(table):
    await table.play(DUEL + "    channel crypt" + SECOND_FIGHT)
    asked = await table.play('ana (dm): /declare action:dodge share:true note:"say \\"boo\\" é"')
    assert "[Bridge ambush] [Crypt]" in asked.dms("ana")
    out = await table.play('restart\nana: press "Crypt"')
    assert "Zed" in out.dms("ana")
    assert 'say "boo" é' in out.public


async def test_plain_words_are_kept_while_the_fight_is_chosen(table):
    await table.play(DUEL + "    channel crypt" + SECOND_FIGHT)
    out = await table.play('ana (dm): attack goblin 2 with longsword\nana: press "Bridge ambush"')
    assert "Longsword" in out.line(2).dms("ana")


async def test_a_question_about_an_earlier_round_lands_in_no_later_one(table):
    await table.play(DUEL + "    channel crypt" + SECOND_FIGHT)
    await table.play("ana (dm): /declare action:dodge\ngm: /resolve anyway:true\ngm: /resolve")
    assert "moved on" in await table.refused('ana: press "Crypt"')
