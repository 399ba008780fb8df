"""/check and /save: tools, privacy, bonuses, the GM's requests and physical dice."""

import pytest


@pytest.fixture
async def party(table):
    await table.play("""
        gm: /campaign new
        ana: /character create name:Ana class:fighter level:9 scores:"18 14 14 10 12 8"
        bo: /character create name:Bo class:rogue level:1 scores:"8 16 14 14 12 10"
        dice d20 10
    """)
    return table


async def test_a_tool_counts_proficiency_and_any_ability(party):
    await party.play("ana: /character edit tools:smith, dragonchess set expertise:smith")
    for line, told in {
        "bo: /check what:thieves' tools": "Thieves' Tools (Dexterity): 10 + 5 = 15",
        "bo: /check what:thieves' tools (int)": "(Intelligence): 10 + 4 = 14",
        "ana: /check what:thieves": "10 + 2 = 12",
        "ana: /check what:smith": "(Strength): 10 + 12 = 22",
        "ana: /check what:dragonchess (wis)": "10 + 5 = 15",
    }.items():
        assert told in await party.play(line)
    assert "Smith's Tools (expert)" in await party.play("ana: /character show")


async def test_a_bonus_is_a_number_or_dice(party):
    out = await party.play(
        "dice d4 3\nana: /check what:dex bonus:1d4\nana: /save what:dex bonus:-2"
    )
    assert "+ 3 bonus (1d4) = 15" in out.public
    assert "− 2 bonus = 10" in out.public


async def test_a_passive_score_rolls_nothing_and_counts_advantage(party):
    out = await party.play("bo: /check what:arcana passive:true mode:advantage bonus:1 dc:18")
    assert "passive Arcana: 18 against DC 18, success" in out.public


async def test_a_private_roll_in_a_fight_is_in_no_other_players_log(party):
    await party.play("gm: /fight start\nana: /join\nbo: /join")
    out = await party.play("bo: /check what:stealth private:true\nana: /fight log")
    assert "Stealth" in out.to("bo")
    assert "Stealth" not in out.seen_by("ana")


async def test_the_gm_asks_and_results_collect_in_one_message_across_a_restart(party):
    asked = await party.play("gm: /save what:dex dc:13 ask:true")
    assert "Dexterity save" in asked.public
    assert "Ana's player" in await party.refused('bo: press "Ana"')
    out = await party.play('ana: press "Ana"\nrestart\ngm: press "Bo"')
    for told in ("10 + 2 = 12, failure", "10 + 5 = 15, success", "All have rolled"):
        assert told in out.line(3).public
    assert "13" not in asked.public + out.public
    assert "DC 13" in await party.play("gm: /save what:dex dc:13 ask:true show_dc:true who:Bo")


async def test_physical_dice_are_asked_for_and_wrong_faces_leave_the_question_open(party):
    await party.play("gm: /campaign settings dice:at the table")
    out = await party.play('ana: /check what:str mode:advantage\nana: press "Enter my dice"')
    assert not out.public
    assert "does not fit" in await party.refused('ana: fill "The faces" "21 3"')
    out = await party.play('ana: press "Enter my dice"\nana: fill "The faces" "7 16"')
    assert "16 + 4 = 20" in out.public
    assert "10 + 4" in (await party.play("gm: /check what:str who:Ana")).public


async def test_physical_dice_answer_the_gms_request_in_its_message(party):
    out = await party.play("""
        gm: /campaign settings dice:at the table
        gm: /check what:str dc:15 ask:true
        ana: press "Ana"
        ana: press "Enter my dice"
        ana: fill "The faces" "12"
    """)
    assert "The GM asks for" in out.line(5).public
    assert "12 + 4 = 16, success" in out.line(5).public


async def test_a_feature_that_asks_in_a_fight_asks_here_and_keeps_the_dc_secret(party):
    await party.play("""
        cy: /character create name:Cy class:bard level:5
        cy: /use what:bardic inspiration target:Ana
        ana: /reactions reaction:inspired choice:ask
    """)
    out = await party.play('gm: /save what:wis dc:17 ask:true\nana: press "Ana"')
    assert "Use Inspired?" in out.to("ana")
    assert "17" not in out.seen_by("ana")
    out = await party.play('dice d8 7\nana: press "Yes"')
    assert "10 + 1 + 7 Bardic Inspiration = 18, success" in out.public
    assert "Inspiration" not in await party.play("ana: /save what:wis dc:17")


async def test_refusals_name_the_cause(party):
    for line, cause in {
        "ana: /check what:str bonus:lots": "not a bonus",
        "ana: /check what:str bonus:1d4 passive:true": "must be a number",
        "ana: /check what:stealth (luck)": "ability",
        "ana: /check what:str ask:true": "Only a GM",
        "gm: /check what:juggling ask:true": "juggling",
        "gm: /check what:str ask:true private:true": "who:party",
        "gm: /check what:str ask:true who:Zed": "Zed",
    }.items():
        assert cause in await party.refused(line), line


async def test_names_are_rolled_saved_replaced_and_removed(party):
    assert "= **18**" in (await party.play("ana: /roll dice:1d20+str+prof")).public
    await party.play("dice d6 3\nana: /roll dice:1d6+str save_as:big hit")
    assert "= **7**" in await party.play("ana: /roll dice:Big Hit")
    assert "in place of 1d6+str" in await party.play("ana: /roll dice:2d6 save_as:big hit")
    assert await party.complete("ana: /roll dice:big") == ["big hit"]
    assert (await party.character("Ana"))["build"]["rolls"] == [{"name": "big hit", "dice": "2d6"}]
    assert "big hit" in await party.play("ana: /character show")
    await party.play("ana: /character remove name:big hit")
    assert "not a roll" in await party.refused("ana: /roll dice:big hit")
    assert "/character create" in await party.refused("gm: /roll dice:1d6 save_as:mine")


async def test_a_named_roll_follows_what_is_carried(party):
    out = await party.play("ana: /item add name:rapier +2\nana: /roll dice:rapier +2 adv")
    assert "+ 10 = **20**" in out.line(2).public


async def test_a_passive_score_counts_a_features_number_but_no_dice(party):
    await party.play("""
        cy: /character create name:Cy class:bard level:4 scores:"10 10 10 10 10 10" feats:observant
        cy: /character edit skills:performance
        di: /character create name:Di class:cleric level:1
        di: /cast spell:guidance target:Cy
    """)
    for skill, score in (("Perception", 16), ("Insight", 11)):
        assert f"{skill}: {score}" in await party.play(f"cy: /check what:{skill} passive:true")
    assert "Observant" not in await party.play("cy: /check what:perception")


@pytest.mark.parametrize(("feats", "outcome"), [("", "hidden"), ("feats:observant", "noticed")])
async def test_hiding_is_against_the_same_passive_score(table, feats, outcome):
    await table.play(f"""
        gm: /campaign new
        cy: /character create name:Cy class:wizard level:4 scores:"10 10 10 10 10 10" {feats}
        gm: /fight start
        cy: /join
        gm: /fight add monster:ogre
        gm: /declare who:Ogre action:hide
        cy (dm): dodge
        dice d20 15 15 15 15
        gm: /resolve
    """)
    assert f"= 14, {outcome}" in await table.play("gm: /fight log")
