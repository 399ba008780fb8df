"""Fights that are prepared in a GM's DM, saved, and started later."""

from dataclasses import replace

import pytest

from bot.services import WhichCampaign, limits
from bot.store import admin, codec, saved_fights
from bot.store.encounters import by_id
from rules.content import monster
from rules.grid.presets import PRESETS
from rules.model import Draft
from rules.model.commands import AddMonsters, Declare, End, Explore, Place, SetCreature, SetLight
from rules.refusals import Refusal
from tests.support.services import ANA, BO, CELLAR, GM, GUILD, OTHER_GUILD, by, dm

BRIDGE = PRESETS["bridge"]


async def prepare(game, name="Toll"):
    await game.fights.start(dm(GM), "Old bridge", BRIDGE.grid, {"party": (1, 5)}, b"picture")
    await game.fights.play(
        dm(GM),
        AddMonsters(monster("ogre"), at="M6"),
        AddMonsters(monster("goblin"), 2, "raiders", hidden=True),
        SetCreature("Ogre", hp=30, ac=15),
        SetLight("dim"),
    )
    return (await game.saved_fights.save(dm(GM), name)).seat


@pytest.fixture
async def live(game):
    return await game.ambush()


async def test_a_saved_fight_starts_as_it_was_set_up_any_number_of_times(game, live):
    draft = await prepare(game)
    seeds = set()
    for _ in range(2):
        seat = (await game.saved_fights.start(by(GM, CELLAR), "toll")).seat
        for part in ("name", "grid", "entrances", "lighting", "creatures"):
            assert getattr(seat.fight, part) == getattr(draft.fight, part)
        assert await game.fights.backdrop(seat.id) == b"picture"
        async with game.database.reading() as db:
            seeds.add((await by_id(db, seat.id)).seed)
        await game.fights.play(by(GM, CELLAR), Place("Ogre", "D6"), End())
    assert len(seeds) == 2


async def test_preparing_posts_nothing_and_leaves_the_tables_fight_alone(game, live):
    posted = await game.count("outbox")
    await prepare(game)
    await game.fights.undo(dm(GM))
    await game.fights.play(dm(GM), End())
    assert await game.count("outbox") == posted
    assert await game.fights.find(by(GM)) == live
    assert (await game.fights.find(dm(GM))).id == live.id


async def test_orders_from_the_dm_still_go_to_the_tables_fight(game, live):
    await prepare(game)
    played = await game.fights.play(dm(GM), Declare(Draft("dodge"), "goblins"))
    assert played.seat.id == live.id


async def test_no_one_else_reaches_a_fight_in_a_dm_not_even_another_gm(game, live):
    await game.campaigns.add_gm(by(GM), BO)
    draft = await prepare(game)
    for member in (ANA, BO):
        assert (await game.fights.find(replace(dm(member), channel=member))).id == live.id
        with pytest.raises(Refusal, match="over"):
            await game.fights.find(dm(member, fight=draft.id))
        assert "bridge" not in str(await game.privacy.export(member))
    assert (await game.privacy.export(GM))["preparing"]["name"] == "Old bridge"


async def test_a_players_dm_is_never_traced_to_a_private_channel_where_the_gm_prepares(game, live):
    await game.fights.play(by(GM), End())
    game.host.now.advance(minutes=1)
    await game.fights.start(by(GM, CELLAR), "Lair")
    await game.fights.play(by(GM, CELLAR), AddMonsters(monster("troll")))
    assert (await game.party.find(dm(ANA))).fight.name != "Lair"
    assert "Troll" not in str(await game.fights.log(dm(ANA)))


async def test_a_fight_in_progress_is_saved_without_its_characters_or_its_play(game, live):
    await game.fights.play(by(GM), SetCreature("goblins", max_hp=90, hp=90))
    await game.exchange_blows()
    before = (await game.declare(GM, "dodge", who="goblins")).seat
    await game.saved_fights.save(by(GM), "Again")
    assert await game.fights.find(by(GM)) == before
    async with game.database.reading() as db:
        fight = (await saved_fights.named(db, before.campaign, "Again")).fight
    assert [(c.name, c.hp, c.order, c.last_draft, c.engaged) for c in fight.creatures] == [
        (c.name, c.hp, None, None, frozenset()) for c in before.fight.creatures if not c.owner
    ]
    assert (fight.round, fight.seconds, fight.departed, fight.met) == (1, 0, (), {})
    assert str(ANA) not in codec.FIGHT.as_json(fight)


async def test_the_limits_refuse_a_new_one_but_never_a_replacement(game, live, monkeypatch):
    monkeypatch.setattr(limits, "SAVED_FIGHTS", replace(limits.SAVED_FIGHTS, most=1))
    seven_bytes = limits.Cap(7 / limits.MEGABYTE, "pictures", True)
    monkeypatch.setattr(limits, "SAVED_MEGABYTES", seven_bytes)
    await prepare(game)
    assert (await game.saved_fights.save(dm(GM), "TOLL")).replaced
    with pytest.raises(Refusal, match="can keep 1 saved"):
        await game.saved_fights.save(dm(GM), "Another")
    await game.fights.set_backdrop(dm(GM), b"a larger picture")
    with pytest.raises(Refusal, match="pictures"):
        await game.saved_fights.save(dm(GM), "Toll")


async def test_a_gm_of_two_campaigns_is_asked_which_and_has_one_fight_open(game, live):
    other = (await game.fights.start(by(GM, CELLAR, OTHER_GUILD), "Elsewhere")).seat.campaign.id
    with pytest.raises(WhichCampaign):
        await game.fights.start(dm(GM), "Lair")
    first = (await game.fights.start(dm(GM, campaign=live.campaign.id), "Lair")).seat
    with pytest.raises(Refusal, match="already"):
        await game.fights.start(dm(GM, campaign=other), "Den")
    await game.fights.play(dm(GM), End())
    await game.fights.start(dm(GM, campaign=other), "Den")
    with pytest.raises(Refusal, match="already"):
        await game.fights.undo(dm(GM, fight=first.id))


@pytest.mark.parametrize("erased", [True, False])
async def test_an_open_fight_goes_with_its_gm_and_a_saved_one_with_its_server(game, live, erased):
    await game.campaigns.add_gm(by(GM), BO)
    await prepare(game)
    await (game.privacy.delete(GM) if erased else game.campaigns.remove_gm(by(BO), GM))
    assert await game.count("encounters") == 1
    assert await game.saved_fights.names(by(BO)) == ["Toll"]
    await game.privacy.note_presence([GUILD], present=False)
    game.host.now.advance(days=31)
    await game.privacy.tidy({GUILD})
    assert await game.count("saved_fights") == 0


async def test_saved_fights_are_exported_and_moved(game, live, url, tmp_path):
    await prepare(game)
    exported = await game.export()
    (saved,) = exported["campaigns"][0]["saved_fights"]
    assert (saved["name"], saved["map"]) == ("Toll", list(BRIDGE.grid.rows))
    assert [each["name"] for each in saved["creatures"]] == ["Goblin 1", "Goblin 2", "Ogre"]
    moved = f"sqlite+aiosqlite:///{tmp_path / 'moved.db'}"
    await admin.move(url, moved)
    assert await admin.export(moved) == exported


async def test_a_dungeon_saved_while_it_is_explored_is_unexplored_and_asleep(game):
    await game.fights.start(by(GM), "Bridge", BRIDGE.grid)
    await game.hero(ANA, "Ana")
    await game.fights.join(by(ANA), "Ana", "D6")
    played = await game.fights.play(by(GM), AddMonsters(monster("ogre"), at="M6"), Explore())
    assert played.seat.fight.explored
    assert not any(each.dormant for each in played.seat.fight.creatures)
    fight = (await game.saved_fights.save(by(GM), "Later")).saved.fight
    assert (fight.exploration, fight.explored) == (None, {})
    assert [each.dormant for each in fight.creatures] == [True]


async def test_a_monster_keeps_its_mount_and_a_characters_mount_is_left_free(game):
    await game.fights.start(by(GM), "Bridge", BRIDGE.grid)
    await game.hero(ANA, "Ana")
    await game.fights.join(by(ANA), "Ana", "D6")
    played = await game.fights.play(
        by(GM),
        AddMonsters(monster("warhorse"), side="party", at="B6"),
        AddMonsters(monster("dire wolf"), at="M6"),
        AddMonsters(monster("goblin"), at="L6"),
        SetCreature("Ana", riding=True),
        SetCreature("Goblin", riding=True),
    )
    assert sum(each.ridden_by is not None for each in played.seat.fight.creatures) == 2
    wolf, goblin, horse = (await game.saved_fights.save(by(GM), "Later")).saved.fight.creatures
    assert (goblin.saddle.mount, wolf.ridden_by, horse.ridden_by) == (wolf.id, goblin.id, None)
