"""One report a round, its buttons, and each player's news of it."""

import pytest
from PIL import Image

OPENING = """
    gm: /fight start preset:field
    ana: /character create name:Ana class:fighter level:3 hp:100 ac:12
    bo: /character create name:Bo class:wizard level:3 hp:100
    bo: /character spell name:shield
    ana: /join at:C5
    bo: /join at:C9
    gm: /fight add monster:orc count:2 at:"F5, H9" hp:100
    dice d20 10
    dice d8 4
    dice d12 6
"""
PAUSES = """
    ana: /declare action:longsword target:"Orc 1"
    bo: /declare action:dodge note:"I shout"
    gm: /declare who:"Orc 1" action:greataxe target:Ana
    gm: /declare who:"Orc 2" action:greataxe target:Bo
    gm: /resolve
"""
LAST_CALL = """
    ana: /declare action:delay
    bo: /declare action:dodge
    gm: /declare who:"Orc 1" action:greataxe target:Ana
    gm: /declare who:"Orc 2" action:dodge
    gm: /resolve
"""
LATE = """
    ana: /declare action:longsword target:"Orc 1"
    gm: /resolve
"""


@pytest.fixture
async def fight(table):
    await table.play(OPENING)
    return table


def pages(table):
    """The messages that now hold reports, oldest first."""
    history = sorted(table.server.channel.history(), key=lambda message: message.id)
    public = [m for m in history if m.embeds and not m.flags.ephemeral]
    return [m for m in public if not m.embeds[0].title and "Back to" not in words(m)]


def words(message):
    return message.embeds[0].description


def only_report(table):
    (report,) = pages(table)
    return report


async def test_a_round_that_pauses_twice_is_one_message_with_one_picture(fight):
    await fight.play(PAUSES)
    first = only_report(fight)
    assert words(first).endswith("Waiting for the GM.")
    asked = await fight.play('gm: press "Done"\nrestart')
    assert "Waiting for @bo." in asked.public
    assert "Ana → Orc 1: 10 + 5 = 15" in words(only_report(fight)), "what has happened so far"
    assert asked.dms("bo").index("Bo is dodging") < asked.dms("bo").index("Shield")
    assert not only_report(fight).attachments
    await fight.play('bo: press "No"')
    report = only_report(fight)
    assert report.id == first.id
    assert [words(report).count(line) for line in ("Ana → Orc 1", "Orc 2 → Bo")] == [1, 1]
    assert "Waiting" not in words(report)
    assert len([path for path in fight.history.files if path.name.endswith("-round.png")]) == 1


async def test_late_orders_join_the_same_report(fight):
    await fight.play(LAST_CALL)
    first = only_report(fight)
    assert "Last call" in words(first)
    await fight.play(LATE)
    report = only_report(fight)
    assert (report.id, len(report.attachments)) == (first.id, 1)
    assert words(report).index("Orc 1 → Ana") < words(report).index("Ana → Orc 1")
    assert "Last call" not in words(report)


async def test_a_round_taken_a_step_at_a_time_is_one_report(fight):
    await fight.play(LAST_CALL.replace("/resolve", "/resolve step:true"))
    assert "a step at a time" in words(only_report(fight))
    await fight.play('gm: press "Next step"\ngm: press "Run the rest"')
    assert words(only_report(fight)).count("Orc 1 → Ana") == 1


async def test_a_question_as_the_next_round_opens_stays_in_the_last_ones_report(fight):
    await fight.play("""
        gm: /hp target:Ana change:=-5
        gm: /campaign settings dice:"at the table"
        bo: /declare action:dodge
        gm: /declare who:orcs action:dodge
        gm: /resolve
    """)
    assert "Waiting for" in words(only_report(fight))
    await fight.play('ana: press "Roll for me"')
    assert "Ana, death save" in words(only_report(fight))


async def test_a_report_that_has_waited_long_is_posted_afresh(fight):
    await fight.play(LAST_CALL)
    first = only_report(fight)
    await fight.play("    wait 1h" + LATE)
    assert only_report(fight).id != first.id
    assert "Orc 1 → Ana" in words(only_report(fight))


async def test_a_deleted_report_comes_back_whole(fight):
    await fight.play(LAST_CALL)
    fight.server.backend.delete_message(fight.server.channel.id, only_report(fight).id)
    await fight.play(LATE)
    report = only_report(fight)
    assert "Orc 1 → Ana" in words(report)
    assert len(report.attachments) == 1


async def test_undo_cuts_the_report_back_and_then_takes_it_down(fight):
    await fight.play(LAST_CALL + LATE)
    await fight.play("gm: /undo")
    assert "Orc 1 → Ana" in words(only_report(fight))
    assert "Ana → Orc 1" not in words(only_report(fight))
    await fight.play("gm: /undo")
    assert not pages(fight)
    await fight.play("gm: /resolve")
    assert words(only_report(fight)).count("Orc 1 → Ana") == 1
    assert "took back" in await fight.play("gm: /fight log")


async def test_a_fight_that_ends_in_a_pause_stops_waiting_until_that_is_undone(fight):
    await fight.play(PAUSES + "    gm: /fight end")
    assert "Waiting" not in words(pages(fight)[0])
    await fight.play("gm: /undo")
    assert "Waiting for the GM" in words(pages(fight)[0])


async def test_a_report_too_long_for_one_message_grows_and_shrinks_in_order(fight):
    await fight.play(f"""
        gm: /fight add monster:bandit count:90
        ana: /character edit hp:999
        gm: /declare who:bandits action:delay
        {LAST_CALL}
        gm: /declare who:bandits action:"light crossbow" target:Ana
        gm: /resolve
    """)
    *first, last = pages(fight)
    told = "\n".join(map(words, [*first, last]))
    assert first
    assert [told.count(f"Bandit {n} → Ana") for n in range(1, 91)] == [1] * 90
    assert not any(page.attachments or page.components for page in first)
    assert last.attachments
    assert last.components
    await fight.play("gm: /undo")
    assert "Bandit 1 →" not in words(only_report(fight))


async def test_every_die_is_one_tap_away_and_in_the_log(fight):
    out = await fight.play(LAST_CALL + LATE)
    assert "Ana → Orc 1: 10 + 5 = 15, hit: 7 slashing (Longsword)" in out.public
    assert "1d8" not in out.public
    for asking in ('bo: press "Dice"', "bo: /fight log"):
        shown = await fight.play(asking)
        assert "Longsword: 1d8 (4) + 3" in shown.to("bo")
        assert "1d12 (6) + 3" in shown.to("bo")
        assert not shown.public


async def test_a_replay_is_drawn_only_when_asked_for_and_outlasts_its_fight(fight):
    await fight.play(LAST_CALL + LATE + "    gm: /fight end\n    restart")
    assert not [path for path in fight.history.files if path.suffix == ".gif"]
    out = await fight.play('bo: press "Replay"')
    (message,) = out.messages
    assert message.to == "bo"
    assert Image.open(message.files[0]).n_frames > 5


async def test_a_players_next_dm_opens_with_what_happened_to_them(fight):
    await fight.play(LAST_CALL)
    out = await fight.play(LATE)
    assert out.dms("ana").startswith("**Round 1: Ana took 9 damage.**\n⚔️ Orc 1 → Ana")
    assert "Orders for Ana" in out.dms("ana")
    assert "→" not in out.dms("bo").partition("Round 2")[0]


@pytest.mark.parametrize(("face", "fate"), [(20, "Bo falls unconscious"), (2000, "Bo dies")])
async def test_one_who_drops_is_told_at_once_and_only_once(fight, face, fate):
    await fight.play(f"""
        gm: /fight add monster:ogre at:D9 attack:"Club +20 {face}"
        gm: /hp target:Bo change:=20
        bo: /reactions reaction:shield choice:never
        gm: /declare who:ogre action:club target:Bo
    """)
    assert fate in (await fight.play(LAST_CALL)).dms("bo")
    later = (await fight.play(LATE)).dms("bo")
    assert fate not in later
    assert "took no damage" not in later


async def test_nobody_with_dms_off_is_sent_news(fight):
    await fight.play('ana: press "Turn DMs off"')
    assert not (await fight.play(LAST_CALL + LATE)).dms("ana")


def new_dms(out, member):
    sent = (m for m in out.messages if (m.to, m.place, m.before) == (member, "DM", None))
    return "\n".join(message.text for message in sent)


@pytest.mark.parametrize("meanwhile", ["", 'ana: press "Options"', "gm: /fight add monster:rat"])
async def test_news_that_came_with_a_last_call_is_not_told_again(fight, meanwhile):
    assert "Orc 1 → Ana" in (await fight.play(LAST_CALL)).dms("ana")
    out = await fight.play(f"{meanwhile}\nrestart\ngm: /resolve")
    assert new_dms(out, "ana").startswith("Fight · Round 2")
    assert "Round 1: Bo took" in out.dms("bo"), "he had no DM at the last call"


async def test_after_a_late_order_only_what_is_new_is_told(fight):
    await fight.play(LAST_CALL)
    news = new_dms(await fight.play(LATE), "ana")
    assert "Ana → Orc 1" in news
    assert "Orc 1 → Ana" not in news
