"""A campaign's homebrew is kept, reaches all that is loaded, and changes only between rounds."""

import pickle

import pytest

from bot.services import homebrew as service
from bot.services.places import About
from bot.store import admin, bestiary, codec, homebrew
from bot.store.transactions import Writer
from rules.content import monster
from rules.model import Draft
from rules.model.commands import ChangeCondition, Declare, End, Resolve
from rules.packs import BadPack, built_in, pack_from, pack_of, ruleset, write_pack
from rules.refusals import Refusal
from tests.support.services import ANA, BO, CELLAR, GM, OTHER_GUILD, by, opened


def warded(bonus, **more):
    return pack_from({"condition": {"warded": {"modifiers": {"on": "ac", "add": bonus}, **more}}})


def bonus_in(rules):
    return rules.ruleset.passives["warded"].modifiers[0].add.dice


async def played(game, channel=None):
    fight = (await game.fights.find(by(GM, channel) if channel else by(GM))).fight
    assert {creature.ruleset for creature in fight.creatures} <= {fight.rules.ruleset}
    return fight.rules


async def held(game):
    ana = next(c for c in (await game.party.find(by(GM))).fight.creatures if c.name == "Ana")
    return [effect.name for effect in ana.effects]


async def dodge(game, *, step=False):
    await game.declare(ANA, "dodge")
    await game.fights.play(by(GM), Declare(Draft("dodge"), "goblins"))
    return await game.fights.play(by(GM), Resolve(step=step))


def forget_what_is_cached():
    homebrew._shelves.clear()
    codec._fights.clear()
    codec._replaced.clear()


@pytest.fixture
async def game(game):
    await game.ambush()
    return game


async def test_a_new_entry_reaches_a_running_fight_at_once_and_no_other_campaign(game):
    await game.ambush(CELLAR, OTHER_GUILD, BO, "Bo")
    taught = await game.homebrew.add(by(GM), warded(1))
    assert not taught.waits
    assert bonus_in(await played(game)) == 1
    elsewhere = await game.fights.find(by(GM, CELLAR, OTHER_GUILD))
    assert elsewhere.fight.rules.ruleset is elsewhere.campaign.rules.ruleset is built_in()


async def test_an_edit_waits_for_the_next_round_through_a_restart_and_a_change_of_settings(
    game, url
):
    await game.homebrew.add(by(GM), warded(1))
    assert (await game.homebrew.add(by(GM), warded(2))).waits
    await game.homebrew.add(by(GM), warded(3))
    await game.campaigns.set_rules(by(GM), lambda rules: type(rules)(final_orders=True))
    forget_what_is_cached()
    async with opened(url) as again:
        assert (await played(again)).final_orders
        assert bonus_in(await played(again)) == 1
        assert bonus_in((await again.campaigns.find(by(GM))).rules) == 3
        assert bonus_in((await dodge(again)).seat.fight.rules) == 3
        forget_what_is_cached()
        assert bonus_in(await played(again)) == 3


async def test_a_stopped_round_keeps_its_entries_even_when_undo_goes_back_into_it(game):
    await game.homebrew.add(by(GM), warded(1))
    assert (await dodge(game, step=True)).seat.fight.agenda
    await game.homebrew.add(by(GM), warded(2))
    assert bonus_in((await game.fights.play(by(GM), Resolve(step=True))).seat.fight.rules) == 1
    await game.fights.play(by(GM), Resolve())
    assert bonus_in(await played(game)) == 2
    for bonus in (3, 4):
        await game.homebrew.add(by(GM), warded(bonus))
    forget_what_is_cached()
    for _ in range(2):
        await game.fights.undo(by(GM))
        assert bonus_in(await played(game)) == 1
    await game.fights.undo(by(GM))
    assert bonus_in(await played(game)) == 4


async def test_between_fights_an_edit_counts_at_once_and_old_rows_go(game):
    await game.fights.play(by(GM), End())
    for bonus in range(1, 6):
        assert not (await game.homebrew.add(by(GM), warded(bonus))).waits
        assert bonus_in((await game.party.find(by(GM))).fight.rules) == bonus
    assert await game.count("homebrew") == 2
    await game.fights.undo(by(GM))
    assert bonus_in(await played(game)) == 5


async def test_a_loaded_fight_takes_its_homebrew_to_a_worker_process(game):
    await game.homebrew.add(by(GM), warded(1))
    fight = (await game.fights.find(by(GM))).fight
    assert bonus_in(pickle.loads(pickle.dumps(fight)).rules) == 1


async def test_a_command_reads_no_entry_again(game, monkeypatch):
    await game.homebrew.add(by(GM), warded(1))
    await dodge(game)
    monkeypatch.setattr(homebrew, "entry_in", None)
    monkeypatch.setattr(codec, "unpack_fight", None)
    assert bonus_in((await dodge(game)).seat.fight.rules) == 1


@pytest.mark.parametrize("in_a_fight", [True, False])
async def test_a_label_stays_a_label_when_homebrew_takes_its_name(game, in_a_fight):
    if not in_a_fight:
        await game.fights.play(by(GM), End())
    await game.party.play(by(GM), ChangeCondition("Ana", add="label warded"))
    await game.party.play(by(GM), ChangeCondition("Ana", remove="warded"))
    await game.party.play(by(GM), ChangeCondition("Ana", add="label warded"))
    await game.homebrew.add(by(GM), warded(1))
    assert await held(game) == ["warded (label)"]
    for _ in range(2):
        await game.fights.undo(by(GM))
    assert await held(game) == ["warded (label)"]


async def test_a_retitled_entry_keeps_its_key_and_every_title(game):
    await game.homebrew.add(by(GM), warded(1, title="Shielded by Runes"))
    await game.homebrew.add(by(GM), warded(1, title="Rune-Guarded"))
    again = pack_from(
        {
            "condition": {"rune guarded": {"note": "Again."}},
            "spell": {"rune": {"level": 1, "effects": "rune guarded"}},
        }
    )
    taught = await game.homebrew.add(by(GM), again)
    assert taught.replaced == ("Rune-Guarded",)
    entry = taught.ruleset.find_passive("shielded by runes")
    assert (entry.key, entry.name, entry.modifiers) == ("warded", "Rune-Guarded", ())
    assert taught.ruleset.spells["rune"].effects[0].id == "warded"


async def test_a_removed_entry_is_only_retired_and_its_name_is_free_for_another_kind(game):
    (entry,) = (await game.homebrew.add(by(GM), warded(1))).entries
    as_an_item = pack_from({"item": {"warded": {"note": "A ring."}}})
    with pytest.raises(BadPack, match="Remove it first"):
        await game.homebrew.add(by(GM), as_an_item)
    assert (await game.homebrew.remove(by(GM), entry)).ruleset.passives["warded"].retired
    assert "warded" not in (await game.homebrew.ruleset(by(GM))).passives
    await game.homebrew.add(by(GM), as_an_item)
    forget_what_is_cached()
    found = (await game.campaigns.find(by(GM))).rules.ruleset.passives["warded"]
    assert (found.kind, found.retired) == ("item", False)


async def test_an_entrys_own_condition_goes_when_nothing_needs_it_any_more(game):
    ward = {"level": 1, "effects": "warded"}
    spells = {"ward": ward, "aegis": ward}
    await game.homebrew.add(by(GM), pack_from({"spell": spells, "condition": {"warded": {}}}))
    bare = pack_from({"spell": {"ward": {"level": 1}}})
    assert not (await game.homebrew.add(by(GM), bare)).ruleset.passives["warded"].retired
    await game.homebrew.add(by(GM), pack_from({"spell": {"ward": ward, "aegis": {"level": 1}}}))
    assert (await game.homebrew.add(by(GM), bare)).ruleset.passives["warded"].retired


async def test_nothing_is_half_imported(game, monkeypatch):
    lacking = {"feature": {"good": {"note": "Fine."}}, "spell": {"bad": {"range": 5}}}
    with pytest.raises(BadPack, match=r"spell\.bad, level"):
        await game.homebrew.add(by(GM), pack_from(lacking))

    async def teach_and_fail():
        async with game.gateway.work(by(GM), About.CAMPAIGN) as work:
            await service.teach(work, warded(1))
            assert bonus_in(work.encounter.fight.rules) == 1
            raise Refusal("No.")

    with pytest.raises(Refusal, match=r"No\."):
        await teach_and_fail()
    assert await game.count("homebrew") == 0
    await game.homebrew.add(by(GM), warded(2))
    assert bonus_in(await played(game)) == 2


@pytest.mark.parametrize(
    ("limit", "words"),
    [
        ("bot.store.shelf.MAX_ENTRIES", "2 homebrew entries"),
        ("bot.services.homebrew.MAX_CHARACTERS", "characters of homebrew"),
    ],
)
async def test_a_campaign_has_limits(game, monkeypatch, limit, words):
    (entry,) = (await game.homebrew.add(by(GM), warded(1))).entries
    monkeypatch.setattr(limit, 1)
    with pytest.raises(Refusal, match=words):
        await game.homebrew.add(by(GM), pack_from({"feature": {"more": {"note": "More."}}}))
    await game.homebrew.remove(by(GM), entry)


async def test_only_a_gm_changes_or_reads_it(game):
    for attempt in (game.homebrew.add(by(ANA), warded(1)), game.homebrew.find(by(ANA))):
        with pytest.raises(Refusal, match="Only a GM"):
            await attempt


async def test_it_is_exported_backed_up_and_restored(game, url, tmp_path):
    await game.homebrew.add(by(GM), warded(1))
    exported = (await game.export())["campaigns"][0]["homebrew"]
    assert exported == {"condition": {"warded": {"modifiers": [{"on": "ac", "add": 1}]}}}
    await admin.backup(url, tmp_path / "copy.db")
    await game.homebrew.add(by(GM), warded(2))
    await game.close()
    await admin.restore(url, tmp_path / "copy.db", tmp_path)
    forget_what_is_cached()
    async with opened(url) as again:
        assert bonus_in((await again.campaigns.find(by(GM))).rules) == 1


async def test_it_is_erased_with_its_server(game):
    await game.homebrew.add(by(GM), warded(1))
    await game.privacy.tidy({by(GM).guild})
    game.host.now.advance(days=31)
    await game.privacy.tidy({by(GM).guild})
    assert await game.count("homebrew") == 0


async def test_a_damaged_entry_costs_only_itself_and_can_be_replaced(game, url):
    await game.homebrew.add(by(GM), warded(1))
    await game.homebrew.add(
        by(GM), pack_from({"spell": {"ward": {"level": 1, "effects": "warded"}}})
    )
    table = homebrew.homebrew
    async with game.database.writing() as db:
        await db.write(table.update().filter_by(key="warded").values(entry=table.c.entry + " "))
    forget_what_is_cached()
    ruleset = (await played(game)).ruleset
    assert "The homebrew entry Warded is damaged" in ruleset.passives["warded"].note
    assert ruleset.spells["ward"].is_played
    with pytest.raises(admin.DamageFound) as found:
        await admin.check(url)
    assert ["Warded is damaged" in line for line in found.value.lines] == [True]
    await game.homebrew.add(by(GM), warded(1))
    assert bonus_in(await played(game)) == 1
    assert "is sound" in await admin.check(url)


async def test_removed_entries_do_not_use_up_the_limit(game, monkeypatch):
    def knack(number):
        return pack_from({"feature": {f"knack {number}": {"note": "A knack."}}})

    monkeypatch.setattr("bot.store.shelf.MAX_ENTRIES", 1)
    monkeypatch.setattr("bot.store.shelf.MAX_KEPT", 3)
    for number in range(3):
        (entry,) = (await game.homebrew.add(by(GM), knack(number))).entries
        await game.homebrew.remove(by(GM), entry)
    with pytest.raises(Refusal, match="4 homebrew entries with those removed"):
        await game.homebrew.add(by(GM), knack(3))


def knacks(numbers, **fields):
    return pack_from({"feature": {f"knack {number}": fields for number in numbers}})


async def test_adding_an_entry_checks_no_other_again(game, monkeypatch):
    await game.homebrew.add(by(GM), knacks(range(20), implies="prone"))
    checked, faults_of = [], ruleset.faults_of
    monkeypatch.setattr(
        ruleset, "faults_of", lambda e, known: checked.append(e.key) or faults_of(e, known)
    )
    await game.homebrew.add(by(GM), knacks(["of the day"]))
    assert checked == ["knack of the day"]
    with pytest.raises(BadPack, match="there is no condition called “lost”"):
        await game.homebrew.add(by(GM), knacks([3], implies="lost"))


async def test_the_size_of_the_export_is_kept_count_of(game):
    for pack in (knacks(range(5)), warded(1), warded(2, text="Two\nlines"), knacks([2], text="?")):
        await game.homebrew.add(by(GM), pack)
    await game.homebrew.remove(by(GM), next(knacks([4]).entries))
    shelf, _ = await game.homebrew.find(by(GM))
    assert shelf.export_length == len(write_pack(pack_of(shelf.entries))) + 1


async def test_nothing_slow_is_left_for_after_a_books_first_write(game, monkeypatch):
    """From then on, SQLite can be locked to every other server."""
    done = []

    def noting(owner, name):
        original = getattr(owner, name)
        monkeypatch.setattr(owner, name, lambda *a, **k: done.append(name) or original(*a, **k))

    for owner, name in ((Writer, "write"), (homebrew, "_shelf"), (bestiary, "_row")):
        noting(owner, name)
    for bonus in (1, 2):  # An edit gives the round in hand a shelf of its own.
        done.clear()
        await game.homebrew.add(by(GM), warded(bonus), [monster("ogre")])
        assert set(done[done.index("write") :]) == {"write"}
    assert "_shelf" in done
    assert bonus_in(await played(game)) == 1
