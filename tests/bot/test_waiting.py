"""How long a table waits: the offer of the quick pace, prompts that go out together, deadlines."""

OFFER = "[Quick pace]"
ALL_IN = "Every player has declared for round"

PARTY = """
    gm: /fight start name:Ambush
    ana: /character create name:Ana class:wizard level:5 scores:"10 14 14 16 10 10"
    bo: /character create name:Bo class:wizard level:5 scores:"10 14 14 16 10 10"
    ana: /join
    bo: /join
    gm: /fight add monster:commoner name:Brute count:2 hp:200 attack:"Slam +0 5"
"""
BOTH_HIT = f"""{PARTY}
    ana: /declare action:wait
    bo: /declare action:wait
    gm: /declare who:"Brute 1" action:slam target:Ana
    gm: /declare who:"Brute 2" action:slam target:Bo
    dice d20 14
"""
LAST_CALL = "gm: /resolve anyway:true"


async def wounds(table):
    return [32 - (await table.character(name))["hp"] for name in ("Ana", "Bo")]


# The offer.


async def test_the_quick_pace_is_offered_to_the_gm_as_a_campaign_starts(table):
    out = await table.play("gm: /campaign new name:Crypt")
    assert (OFFER in out.to("gm"), OFFER in out.public) == (True, False)
    assert OFFER not in await table.play("gm: /fight start")
    assert "The pace is **quick**" in (await table.play('gm: press "Quick pace"')).public


async def test_each_occasion_brings_one_offer_in_a_campaigns_life(table):
    lines = [PARTY, LAST_CALL, LAST_CALL, "gm: /fight deadline every:1h", "gm: /fight end"]
    assert [OFFER in await table.play(line) for line in lines] == [True, True, False, True, False]
    await table.play("restart")
    lines[0] = "gm: /fight start\nana: /join"
    assert not any([OFFER in await table.play(line) for line in lines])


async def test_a_gm_who_has_tried_the_quick_pace_is_not_offered_it_again(table):
    await table.play(f"{PARTY}    gm: /campaign settings pace:quick")
    await table.play("gm: /campaign settings pace:careful")
    assert OFFER not in await table.play(f"{LAST_CALL}\ngm: /fight deadline every:1h")


async def test_only_a_gm_may_take_the_offer(table):
    await table.play(f"{PARTY}    gm: /campaign gm replace:ana")
    assert "GM" in await table.refused('gm: press "Quick pace"')
    assert "The pace is **careful**" in await table.play("ana: /campaign settings")


# The last player.


async def test_the_gm_is_told_once_when_the_last_player_has_declared(table):
    await table.play(PARTY)
    assert ALL_IN not in await table.play("ana: /declare action:dodge")
    assert ALL_IN in (await table.play("bo (dm): dodge")).dms("gm")
    again = await table.play("bo (dm): never mind\nbo (dm): dodge\nana: /declare action:dash")
    assert ALL_IN not in again
    await table.play('gm: /declare who:brutes action:wait\ngm: press "Resolve now"')
    assert (await table.fight())["round"] == 2
    assert ALL_IN in await table.play("ana: /declare action:dodge\nbo: /declare action:dodge")


async def test_the_gm_is_told_when_a_last_call_has_been_answered(table):
    await table.play(f"{PARTY}    ana: /declare action:dodge\n    {LAST_CALL}")
    assert ALL_IN in (await table.play("bo: /declare action:dodge")).dms("gm")


async def test_a_gm_whose_dms_are_closed_is_mentioned_instead(table):
    await table.play(f"{PARTY}    close-dms gm\n    ana: /declare action:dodge")
    assert (await table.play("bo: /declare action:dodge")).pings == ["gm"]


async def test_a_gm_can_turn_those_dms_off(table):
    both = "ana: /declare action:dodge\nbo: /declare action:dodge"
    await table.play(PARTY)
    await table.play(f'{both}\ngm: press "Turn DMs off"\ngm: /declare who:brutes action:wait')
    assert not (await table.play(f"gm: /resolve\n{both}")).dms("gm")


# Prompts.


async def test_prompts_go_out_together_and_outlive_a_restart_and_each_other(table):
    await table.play(BOTH_HIT)
    out = await table.play("gm: /resolve")
    for member, other in (("Ana", "Bo"), ("Bo", "Ana")):
        assert f"would hit {member}" in out.dms(member.lower())
        assert f"hit {other}" not in out.seen_by(member.lower())
    assert "It costs the reaction and 2 of 27 spell points." in out.dms("bo")
    assert "[Yes] [No] [Not this round] [Always] [Never]" in out.dms("bo")
    assert "@ana" in out.public
    assert "@bo" in out.public
    assert not (await table.play('restart\nana: press "No"')).dms("bo")
    await table.play('bo: press "Always"')
    assert (await wounds(table), (await table.fight())["round"]) == ([5, 0], 2)
    assert "**Shield**: always" in await table.play("bo: /reactions")


async def test_the_gm_can_answer_each_prompt_in_turn(table):
    await table.play(f'{BOTH_HIT}    gm: /resolve\n    gm: press "Yes"\n    gm: press "No"')
    assert await wounds(table) == [0, 5]
    assert "no longer needed" in await table.refused('bo: press "Yes"')


async def test_a_typed_n_still_means_no(table):
    await table.play(f"{BOTH_HIT}    gm: /resolve\n    bo (dm): n\n    ana (dm): not this round")
    assert await wounds(table) == [5, 5]


async def test_an_undo_sends_the_prompts_again(table):
    await table.play(f"{BOTH_HIT}    gm: /resolve\n    gm: /hp target:Ana change:-1")
    out = await table.play('bo: press "No"\ngm: /undo')
    assert all("Cast Shield?" in out.dms(member) for member in ("ana", "bo"))
    await table.play('bo: press "Yes"\nana: press "Yes"')
    assert await wounds(table) == [0, 0]


# Deadlines.


async def test_a_prompt_takes_the_usual_answer_at_its_own_deadline(table):
    await table.play(f"{BOTH_HIT}    gm: /fight deadline every:4h")
    assert "With no answer" in (await table.play("wait 4h 1m")).dms("bo")
    await table.play('wait 1h\nana: press "No"\nrestart')
    reminded = await table.play("wait 2h 5m")
    assert ("Cast Shield?" in reminded.dms("bo"), reminded.dms("ana")) == (True, "")
    assert "Time ran out" in (await table.play("wait 1h")).dms("bo")
    assert (await wounds(table), (await table.fight())["round"]) == ([5, 0], 2)


async def test_a_deadline_leaves_an_idle_ruling_as_a_note(table):
    await table.play(f"""{PARTY}
    gm: /fight deadline every:1h
    ana: /declare action:dodge note:"I whistle a tune"
    bo: /declare action:dodge
    gm: /declare who:brutes action:wait
    """)
    out = await table.play("wait 61m")
    assert "went on without this. Your ruling on Ana's order: I whistle a tune" in out.dms("gm")
    assert "whistle" not in out.seen_by("bo")
    assert (await table.fight())["round"] == 2


async def test_a_gm_who_is_at_the_table_rules_at_once_despite_a_deadline(table):
    await table.play(f'{PARTY}    gm: /fight deadline every:1h\n    ana: /declare note:"I whistle"')
    assert "Your call" in (await table.play(LAST_CALL)).to("gm")
