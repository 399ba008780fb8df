"""Campaigns, GMs, characters and the bestiary, and finding them from a DM."""

from dataclasses import replace
from fractions import Fraction

import pytest

from bot.services import WhichCampaign, WhichFight
from rules.content import monster
from rules.model import Draft, Rule
from rules.model.commands import ChangeCondition, ChangeHp, Declare, End, PassTime, Remove, Roll
from rules.refusals import Refusal
from tests.support.heroes import build
from tests.support.services import ANA, BO, CELLAR, GM, OTHER_GUILD, TABLE, THREAD, by, dm


async def test_the_first_to_start_a_fight_is_gm_and_a_refusal_makes_no_one_gm(game):
    await game.hero(ANA, "Ana")
    with pytest.raises(Refusal):
        await game.campaigns.create(by(BO), " ")
    with pytest.raises(Refusal):
        await game.fights.start(by(BO), "x" * 500)
    await game.fights.start(by(GM), "Ambush")
    assert (await game.campaigns.find(by(ANA))).gms == {GM}
    with pytest.raises(Refusal, match="Only a GM can start"):
        await game.fights.start(by(ANA, CELLAR), "Mutiny")


async def test_a_new_campaign_has_its_channel_and_threads_and_nothing_else(game):
    await game.hero(ANA, "Ana")
    side = await game.campaigns.create(by(BO, CELLAR), "Side quest")
    assert await game.campaigns.find(by(ANA, THREAD, parent=CELLAR)) == side
    assert (await game.campaigns.find(by(ANA, THREAD, parent=TABLE))).gms == set()
    assert await game.characters.list(by(ANA, CELLAR)) == []
    with pytest.raises(Refusal, match="already has Side quest"):
        await game.campaigns.create(by(ANA, CELLAR), "Takeover")


async def test_a_new_campaign_cannot_take_over_a_running_fight(game):
    await game.fights.start(by(GM, THREAD, parent=TABLE), "Ambush")
    with pytest.raises(Refusal, match="A fight is running"):
        await game.campaigns.create(by(ANA), "Takeover")


async def test_manage_server_can_replace_the_gm_and_nothing_more(game):
    await game.ambush()
    admin = {"manages_server": True}
    assert not (await game.fights.find(by(BO, **admin))).actor.gm
    with pytest.raises(Refusal):
        await game.campaigns.add_gm(by(BO, **admin), BO)
    with pytest.raises(Refusal):
        await game.campaigns.replace_gm(by(ANA), ANA)
    await game.campaigns.replace_gm(by(BO, **admin), BO)
    assert (await game.campaigns.find(by(GM))).gms == {BO}
    with pytest.raises(Refusal, match="leave no GM"):
        await game.campaigns.remove_gm(by(BO), BO)


async def test_house_rules_reach_running_fights_and_their_sheets(game):
    await game.fights.start(by(GM), "Duel")
    await game.hero(ANA, "Ana", classes="wizard")
    before = (await game.fights.join(by(ANA))).seat.fight
    await game.campaigns.set_rules(by(GM), lambda rules: replace(rules, off=frozenset({"S4"})))
    after = (await game.fights.find(by(GM))).fight
    assert not after.rules.on(Rule.SPELL_POINTS)
    assert after.creatures[0].sheet.resources != before.creatures[0].sheet.resources


async def test_names_are_unique_however_they_are_typed(game):
    await game.hero(ANA, "Zoë O’Hara")
    with pytest.raises(Refusal, match="already has a character called Zoë"):
        await game.hero(BO, "zoe ohara")
    await game.hero(BO, "Bo")
    with pytest.raises(Refusal, match="already has"):
        await game.characters.edit(by(BO), lambda bo: replace(bo.build, name="ZOE O'HARA"))


async def test_a_member_changes_only_their_own_characters(game):
    await game.ambush()
    await game.hero(BO, "Bo")
    for attempt in (game.characters.delete, game.characters.use, game.fights.join):
        with pytest.raises(Refusal, match="another member's"):
            await attempt(by(ANA), "Bo")
    with pytest.raises(Refusal, match="already has"):
        await game.characters.create(by(ANA), build("rogue", 1, "Bo"))
    assert (await game.characters.delete(by(GM), "Bo")).owner == BO


async def test_the_newest_character_is_active_until_another_is_chosen(game):
    await game.hero(ANA, "Ana")
    await game.hero(ANA, "Aldo")
    assert (await game.characters.get(by(ANA))).name == "Aldo"
    await game.characters.use(by(ANA), "ana")
    assert (await game.characters.get(dm(ANA))).name == "Ana"
    await game.characters.delete(by(ANA), "Ana")
    assert (await game.characters.get(by(ANA))).name == "Aldo"


async def test_a_new_sheet_reaches_the_fight_and_keeps_its_wounds(game):
    await game.ambush()
    await game.party.play(by(ANA), ChangeHp("Ana", "-6"))
    await game.characters.edit(by(ANA), lambda _: build("fighter", 5, "Ana", hp=60))
    ana = await game.character("Ana")
    assert (ana["hp"], ana["max_hp"], ana["xp"]) == (54, 60, 6500)


async def test_a_character_is_in_one_fight_and_takes_its_wounds_to_the_next(game):
    await game.ambush()
    await game.fights.start(by(GM, CELLAR), "Rats")
    await game.party.play(by(GM), ChangeHp("Ana", "=5"))
    with pytest.raises(Refusal, match="in another fight"):
        await game.fights.join(by(ANA, CELLAR))
    with pytest.raises(Refusal, match="in a fight"):
        await game.characters.delete(by(ANA), "Ana")
    await game.fights.play(by(GM), End())
    assert (await game.fights.join(by(ANA, CELLAR))).seat.fight.creatures[0].hp == 5


async def test_s11_time_reaches_everyone_who_is_not_in_another_channels_fight(game):
    await game.ambush()
    await game.ambush(CELLAR, member=BO, name="Bo")
    await game.hero(BO, "Cy")
    for name, channel in (("Ana", TABLE), ("Bo", CELLAR), ("Cy", TABLE)):
        await game.party.play(by(GM, channel), ChangeCondition(name, add="poisoned", rounds=10))
    await game.party.play(by(GM), PassTime(300))
    poisoned = [c["name"] for c in (await game.export())["characters"] if c["conditions"]]
    assert poisoned == ["Bo"]
    assert await game.clock() == 300


async def test_a_character_in_another_channels_fight_can_roll_here_but_not_change(game):
    await game.ambush()
    rolled = await game.party.play(by(ANA, CELLAR), Roll("check", "athletics"))
    assert "Ana" in rolled.events[0].text
    with pytest.raises(Refusal, match="in a fight in another channel"):
        await game.party.play(by(ANA, CELLAR), ChangeHp("Ana", "+5"))


async def test_c3_a_shared_award_is_kept_as_exact_fractions(game):
    await game.campaigns.create(by(GM), "Levels")
    for name, level in (("Ana", 1), ("Bo", 2)):
        await game.hero(ANA, name, level=level)
    told = await game.party.award_xp(by(GM), "party", Fraction(1000), share=True)
    xp = [character.xp for character in await game.characters.list(by(ANA))]
    assert xp == [Fraction(1000, 3), 300 + Fraction(2000, 3)]
    assert "Ana gains 333.3 XP" in told.events[0].text
    assert "Ana can go up a level" in told.events[2].text
    with pytest.raises(Refusal, match="has only"):
        await game.party.award_xp(by(GM), "Ana", Fraction(-400))


async def test_a_dm_finds_the_members_fight_or_asks_which(game):
    with pytest.raises(Refusal, match="not in a fight"):
        await game.fights.find(dm(ANA))
    first = await game.ambush()
    assert (await game.fights.find(dm(ANA))).id == first.id
    second = await game.ambush(CELLAR, OTHER_GUILD, name="Aldo")
    with pytest.raises(WhichFight) as asked:
        await game.fights.find(dm(ANA))
    assert [choice.id for choice in asked.value.choices] == [first.id, second.id]
    with pytest.raises(WhichCampaign):
        await game.characters.get(dm(ANA))
    assert (await game.fights.find(dm(ANA, fight=second.id))).id == second.id
    assert (await game.fights.play(dm(ANA), Declare(Draft("dodge"), "aldo"))).seat.id == second.id
    await game.fights.play(by(GM), Remove("Ana"))
    assert (await game.fights.find(dm(ANA))).id == second.id


@pytest.mark.parametrize("where", [by, dm])
async def test_a_button_of_a_finished_fight_never_reaches_the_next(game, where):
    old = await game.ambush()
    await game.fights.play(by(GM), End())
    await game.fights.start(by(GM), "Second")
    await game.fights.join(by(ANA))
    with pytest.raises(Refusal, match="That fight is over"):
        await game.fights.play(where(ANA, fight=old.id), Declare(Draft("dodge")))


async def test_homebrew_comes_before_the_srd_and_only_for_a_gm(game):
    await game.campaigns.create(by(GM), "Homebrew")
    tough = replace(monster("goblin"), max_hp=99)
    assert await game.bestiary.add(by(GM), [tough, replace(tough, name="Mud Ogre")]) == []
    assert await game.bestiary.add(by(GM), [replace(tough, name="mud ogre")]) == ["Mud Ogre"]
    assert await game.bestiary.monster(by(GM), "GOBLIN") == tough
    assert (await game.bestiary.monster(by(GM), "ogre")).name == "Ogre"
    assert (await game.bestiary.monster(by(ANA), "goblin")).max_hp == 7
    assert await game.bestiary.names(by(ANA)) == []
    assert await game.bestiary.remove(by(GM), "goblin") == "Goblin"
    assert await game.bestiary.names(by(GM)) == ["mud ogre"]


async def test_new_rules_reach_more_fights_than_one_transaction_takes(game):
    for channel in range(1, 13):
        await game.fights.start(by(GM, channel), "One of many")
    await game.campaigns.set_rules(by(GM, 7), lambda rules: replace(rules, off=frozenset({"S7"})))
    for channel in range(1, 13):
        assert (await game.fights.find(by(GM, channel))).fight.rules.off == {"S7"}
