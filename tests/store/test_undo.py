"""/undo takes back a channel's last change, with everything that it touched."""

from dataclasses import replace
from datetime import UTC, datetime
from fractions import Fraction

import pytest

from bot.store import codec, history
from rules.content import monster
from rules.model import Event, Kind
from rules.model.commands import (
    AddMonsters,
    ChangeCondition,
    ChangeHp,
    End,
    PassTime,
    Remove,
    Resolve,
    Rest,
)
from rules.refusals import Refusal
from tests.support.services import ANA, BO, CELLAR, GM, by, dm


async def standing(game):
    export = await game.export()
    for character in export["characters"]:
        del character["xp_awards"]
    return export


async def refused(game, caller, why):
    before = await game.export()
    with pytest.raises(Refusal, match=why):
        await game.fights.undo(caller)
    assert await game.export() == before


async def test_a_rounds_log_has_its_own_changes_but_none_that_were_taken_back(game):
    fight = (await game.ambush()).id
    rounds = {100: 1, 101: None, 102: 2, 103: 3, 104: None, 105: 2, 106: None, 107: 2, 108: 3}
    async with game.database.writing() as db:
        for revision, number in rounds.items():
            if revision == 104:
                await history.take_back(db, fight, since=101)
            told = codec.pack_events([Event(Kind.NOTE, str(revision))])
            await history.add_revision(db, fight, revision, told, datetime.now(UTC), number)
    async with game.database.reading() as db:
        for number, until, told in ((1, 108, [100]), (2, 108, [105, 107]), (2, 106, [105])):
            parts = await history.of_round(db, fight, number, until)
            assert [int(event.text) for (event,) in parts] == told


async def test_the_same_orders_roll_the_same_dice_after_an_undo(game):
    await game.ambush()
    first = await game.exchange_blows()
    await game.fights.undo(by(GM))
    assert await game.clock() == 0
    assert (await game.characters.get(by(ANA))).vitals.wounds == 0
    assert (await game.fights.play(by(GM), Resolve())).events == first.events


async def test_undoing_the_end_reopens_the_fight_and_takes_back_its_xp(game):
    fight = (await game.ambush()).id
    await game.fights.play(by(GM), ChangeHp("goblins", "-50"))
    before = await standing(game)
    await game.fights.play(by(GM), End())
    ana = await game.characters.get(by(ANA))
    assert (ana.xp, ana.fight) == (1000, None)
    await game.fights.undo(by(GM))
    assert await standing(game) == before
    assert (await game.characters.get(by(ANA))).fight == fight


async def test_changes_in_and_out_of_a_fight_come_off_in_order(game):
    await game.ambush()
    await game.hero(BO, "Bo")
    changes = [
        lambda: game.party.play(by(GM), ChangeHp("Bo", "-7")),
        lambda: game.party.play(by(ANA), ChangeHp("Ana", "-3")),
        lambda: game.party.award_xp(by(GM), "party", Fraction(100, 3)),
        lambda: game.party.play(by(GM), ChangeCondition("Bo", add="poisoned", rounds=5)),
        lambda: game.party.play(by(GM), PassTime(300)),
        lambda: game.fights.play(by(GM), End(xp=50)),
        lambda: game.party.play(by(GM), Rest("long", spend=1)),
        lambda: game.party.play(dm(BO), ChangeHp("Bo", "-1")),
    ]
    states = []
    for change in changes:
        states.append(await standing(game))
        await change()
        assert await standing(game) != states[-1]
    for state in reversed(states):
        await game.fights.undo(by(GM))
        assert await standing(game) == state


async def test_the_table_hears_of_an_undo_only_if_it_heard_of_the_change(game):
    await game.ambush()
    await game.fights.play(by(GM), AddMonsters(monster("ogre"), hidden=True))
    undone = [await game.fights.undo(by(GM)) for _ in range(2)]
    assert [[e.text for e in played.events if e.audience.everyone] for played in undone] == [
        [],
        ["The GM took back the last /fight add."],
    ]


async def test_it_goes_a_hundred_deep_and_no_further(game):
    await game.ambush()
    for hp in range(102):
        await game.fights.play(by(GM), ChangeHp("Ana", f"temp {hp + 1}"))
    for _ in range(100):
        await game.fights.undo(by(GM))
    assert (await game.character("Ana"))["temp_hp"] == 2
    await refused(game, by(GM), "nothing left to undo")


async def test_only_a_gm_undoes_and_only_in_the_channel_of_the_change(game):
    await game.ambush()
    await refused(game, by(ANA), "Only a GM")
    await refused(game, by(GM, CELLAR), "nothing to undo in this channel")


async def test_a_new_fight_is_never_undone_into_the_last_one(game):
    await game.ambush()
    await game.fights.play(by(GM), End())
    await game.fights.start(by(GM), "Second")
    await refused(game, by(GM), "nothing left to undo in this fight")


@pytest.mark.parametrize("leaving", [End(xp=100), Remove("Ana")])
async def test_a_character_now_in_another_fight_is_not_pulled_back(game, leaving):
    await game.ambush()
    await game.fights.play(by(GM), leaving)
    await game.fights.start(by(GM, CELLAR), "Rats")
    await game.fights.join(by(ANA, CELLAR))
    await refused(game, by(GM), "Ana is in another fight")
    await game.fights.play(by(GM, CELLAR), Remove("Ana"))
    await game.fights.undo(by(GM))
    assert (await game.characters.get(by(ANA))).fight == (await game.fights.find(by(GM))).id


async def test_a_later_change_in_another_channel_is_not_overwritten(game):
    await game.ambush()
    await game.fights.play(by(GM), End())
    await game.party.play(by(GM, CELLAR), ChangeHp("Ana", "-4"))
    await refused(game, by(GM), "Ana has changed since")
    await game.fights.undo(by(GM, CELLAR))
    assert not (await game.fights.undo(by(GM))).seat.fight.ended


async def test_a_deleted_character_is_not_brought_back(game):
    await game.ambush()
    await game.fights.play(by(GM), End())
    await game.characters.delete(by(ANA), "Ana")
    await refused(game, by(GM), "Ana has been deleted")


async def test_a_reopened_fight_has_the_sheets_and_rules_of_today(game):
    await game.ambush()
    await game.fights.play(by(GM), End())
    await game.characters.edit(by(ANA), lambda ana: replace(ana.build, ac=25))
    await game.campaigns.set_rules(by(GM), lambda rules: replace(rules, final_orders=True))
    reopened = (await game.fights.undo(by(GM))).seat.fight
    assert reopened.rules.final_orders
    assert (await game.character("Ana"))["ac"] == 25


async def test_someone_who_has_joined_since_does_not_bar_the_way(game):
    await game.ambush()
    await game.hero(BO, "Bo")
    await game.party.play(by(GM), ChangeHp("Bo", "-7"))
    await game.fights.join(by(BO))
    undone = await game.fights.undo(by(GM))
    assert [e.text for e in undone.events if e.kind is Kind.WARNING] == [
        "Bo has joined the fight since, and stays as they are."
    ]
    assert (await game.characters.get(by(BO))).vitals.wounds == 7
