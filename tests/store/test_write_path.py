"""Lock, load, apply, commit: all of a change or none, and only once."""

import asyncio
import zlib
from dataclasses import replace

import pytest

from bot.services import Repeated
from bot.store import codec, history, outbox, schema
from bot.store.outbox import Errand
from rules.content import monster
from rules.model import Draft, Effect, Kind
from rules.model.commands import AddMonsters, ChangeHp, Declare, End, Resolve, Roll
from rules.refusals import Refusal
from tests.support.services import ANA, BO, CELLAR, GM, OTHER_GUILD, by, opened


async def test_a_half_declared_round_survives_a_restart(url):
    async with opened(url) as game:
        await game.ambush()
        before = (await game.declare(ANA, "longsword", "Goblin 1")).seat.fight
    codec._fights.clear()
    async with opened(url) as game:
        assert (await game.fights.find(by(GM))).fight == before


async def test_an_interaction_delivered_twice_is_applied_once(game):
    await game.ambush()
    caller, whole = by(GM), (await game.character("Ana"))["hp"]
    twice = [game.fights.play(caller, ChangeHp("Ana", "-5")) for _ in range(2)]
    results = await asyncio.gather(*twice, return_exceptions=True)
    assert [isinstance(result, Repeated) for result in results] == [False, True]
    assert (await game.character("Ana"))["hp"] == whole - 5


async def test_a_repeat_is_known_as_one_even_when_the_first_makes_it_illegal(game):
    caller = by(GM)
    await game.fights.start(caller, "Ambush")
    with pytest.raises(Repeated):
        await game.fights.start(caller, "Ambush")


async def test_changes_made_at_once_are_all_kept(game):
    await game.ambush()
    whole = (await game.character("Ana"))["hp"]
    await asyncio.gather(*(game.fights.play(by(GM), ChangeHp("Ana", "-1")) for _ in range(25)))
    assert (await game.character("Ana"))["hp"] == whole - 25


async def test_two_gms_who_resolve_together_resolve_one_round(game):
    await game.ambush()
    await game.campaigns.add_gm(by(GM), BO)
    await game.declare(ANA, "dodge")
    await game.declare(GM, "dodge", who="goblins")
    both = [game.fights.play(by(gm), Resolve()) for gm in (GM, BO)]
    results = await asyncio.gather(*both, return_exceptions=True)
    assert sum(isinstance(result, Refusal) for result in results) == 1
    assert (await game.fights.find(by(GM))).fight.round == 2


async def test_several_commands_are_all_or_nothing(game):
    await game.ambush()
    before = await game.export()
    with pytest.raises(Refusal):
        await game.fights.play(by(GM), ChangeHp("Ana", "-5"), ChangeHp("Nobody", "-5"))
    assert await game.export() == before


async def test_a_failure_at_the_last_write_leaves_no_part_of_the_change(game, monkeypatch):
    fight = (await game.ambush()).id
    await game.fights.play(by(GM), ChangeHp("goblins", "-50"))
    before, letters = await game.export(), await game.letters(fight)

    async def fail(*_):
        raise RuntimeError

    monkeypatch.setattr(history, "add_receipt", fail)
    with pytest.raises(RuntimeError):
        await game.fights.play(by(GM), End())
    assert (await game.export(), await game.letters(fight)) == (before, letters)


async def test_a_round_commits_its_wounds_its_clock_and_its_messages(game):
    fight = (await game.ambush()).id
    async with game.database.writing() as db:
        await outbox.remove(db, await game.letters(fight))
    game.host.rig.load(20, [19])
    ana = next(c for c in (await game.exchange_blows()).seat.fight.creatures if c.name == "Ana")
    assert (await game.characters.get(by(ANA))).vitals.wounds == ana.sheet.max_hp - ana.hp > 0
    assert await game.clock() == 6
    sent = {(letter.errand, letter.member) for letter in await game.letters(fight)}
    assert sent == {
        *((Errand.REPORT, None), (Errand.BOARD, None)),
        *((Errand.PANEL, ANA), (Errand.ECHO, ANA), (Errand.ALL_DECLARED, GM)),
    }


async def test_the_same_seed_plays_the_same_round_and_a_check_does_not_disturb_it(tmp_path):
    async def play(name, seed, checks):
        async with opened(f"sqlite+aiosqlite:///{tmp_path / name}", seed) as game:
            await game.ambush()
            for _ in range(checks):
                await game.party.play(by(ANA), Roll("check", "athletics"))
            return (await game.exchange_blows()).events

    first = await play("a", 1, checks=0)
    assert await play("b", 1, checks=3) == first
    assert await play("c", 2, checks=0) != first


async def test_a_player_is_given_only_what_they_may_see(game):
    await game.ambush()
    await game.fights.play(by(GM), AddMonsters(monster("ogre"), hidden=True))
    await game.fights.play(by(GM), ChangeHp("Ogre", "-5"))
    await game.fights.play(by(GM), Declare(Draft(note="the secret plan"), "goblins"))
    assert "Ogre" in str(await game.fights.log(by(GM)))
    assert "Ogre" not in str(await game.fights.log(by(ANA)))
    assert "secret plan" not in str(await game.fights.log(by(ANA)))


async def test_the_log_outlives_its_fight_and_is_bounded(game, monkeypatch):
    monkeypatch.setattr(history, "REVISIONS_KEPT", 20)
    await game.ambush()
    for number in range(110):
        await game.fights.play(by(GM), ChangeHp("Ana", f"={10 + number % 2}"))
    await game.fights.play(by(GM), End(xp=10))
    assert 20 <= await game.count("revisions") < 70
    assert await game.count("undo_steps") == 100
    assert Kind.XP in {event.kind for event in await game.fights.log(by(ANA))}


async def test_a_fight_that_cannot_be_read_stops_no_other(game):
    broken = await game.ambush()
    await game.ambush(CELLAR, OTHER_GUILD)
    async with game.database.writing() as db:
        table = schema.encounters
        await db.write(table.update().filter_by(id=broken.id).values(snapshot=newer_snapshot()))
    with pytest.raises(Refusal, match="newer release"):
        await game.fights.find(by(GM))
    assert (await game.fights.play(by(GM, CELLAR, OTHER_GUILD), End())).seat.fight.ended


def newer_snapshot():

    return zlib.compress(b"%d\n{}\n[]" % (codec.FORMAT + 1))


async def test_a_snapshot_made_from_the_last_ones_parts_is_the_one_made_afresh(game):
    fight = (await game.ambush()).fight
    snapshot = codec.pack_fight(fight)
    first, *rest = fight.creatures
    marked = replace(first, hp=1, effects=(Effect("on fire"),), sheet=replace(first.sheet, ac=3))
    for creatures in ((marked, *rest), tuple(rest), (first, *rest)):
        fight = replace(fight, creatures=creatures)
        snapshot = codec.pack_fight(fight, replacing=snapshot)
        assert codec.unpack_fight(snapshot) == fight
        assert zlib.decompress(snapshot) == zlib.decompress(codec.pack_fight(fight))


async def test_a_horde_shares_one_sheet_in_the_store_and_in_memory(game):
    fight = (await game.ambush(goblins=200)).fight
    apart = replace(
        fight, creatures=tuple(replace(c, sheet=replace(c.sheet)) for c in fight.creatures)
    )
    snapshot = codec.pack_fight(apart)
    read = codec.unpack_fight(snapshot)
    assert read == fight
    assert len({id(creature.sheet) for creature in read.creatures}) == 2
    assert len(snapshot) < 12_000
