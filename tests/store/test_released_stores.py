"""Every release must open the stores that each earlier one left, play on, and undo."""

import json
import shutil

import pytest

from bot import formats
from bot.formats.upgrades import UPGRADES
from bot.settings import database_url
from bot.store import admin, encounters
from rules import engine
from rules.dice import Dice
from rules.mechanics.tape import Tape
from rules.model import Actor
from rules.model.commands import Answer, Resolve
from rules.packs import built_in
from rules.rounds.resolution.running import STUCK
from rules.terms import Edition
from tests.support import services
from tests.support.keepsakes import A_WEEK, RELEASED, effects_in, numbers
from tests.support.services import GM, by
from tests.support.specimens import holdings
from tests.support.stored_forms import RELEASED_FORMATS

RELEASES = sorted({"1.0.0", *(file.parent.name for file in RELEASED.glob("*/paused.sqlite"))})
FORMAT_OF = {formats.release(number).version: number for number in RELEASED_FORMATS}
# Everyone has the first, the next two are cast only in answer, and the last lasts for one attack.
NEVER_STORED = {"anyone", "counterspell", "hellish rebuke", "rattled by a mage slayer"}
MOST_COMMANDS = 200


def within(old, new):
    """`new`, less any fields that later releases have added."""
    if isinstance(old, dict):
        return {key: within(old[key], new[key]) for key in old}
    if isinstance(old, list) and len(old) == len(new):
        return [within(*pair) for pair in zip(old, new, strict=True)]
    return new


def written(name):
    return json.loads((RELEASED / f"{name}.json").read_text())


def called_now(kind, name, release):
    for number in range(FORMAT_OF.get(release, formats.FORMAT), formats.FORMAT):
        name = UPGRADES[number].aliases[kind].get(name, name)
    return name


@pytest.fixture(params=RELEASES)
def release(request):
    return request.param


@pytest.fixture
def copy_of(tmp_path):
    return lambda name: database_url(shutil.copy(RELEASED / f"{name}.sqlite", tmp_path / "wego.db"))


async def test_the_first_releases_fight_plays_on_and_undoes_to_its_start(new_table, copy_of):
    async with new_table(database=copy_of("1.0.0")) as table:
        assert within(written("1.0.0"), await table.export()) == written("1.0.0")
        assert "Bless" in await table.play("ana: /fight log")
        assert "Goblin 3" in (await table.play("dice d20 12\ngm: /resolve")).public
        await table.play("gm: /undo\ngm: /undo\ngm: /undo\ngm: /undo")
        assert (await table.fight())["round"] == 1
        before = (await table.character("Ana"))["xp"]
        await table.play("gm: /fight end xp:1000")
        assert (await table.character("Ana"))["xp"] == before + 500


# The games of `scenes/paused.wego`, each in its own channel.


@pytest.fixture
async def paused(release, new_table, copy_of):
    async with new_table(database=copy_of(f"{release}/paused")) as table:

        async def of(fight, name):
            (found,) = (e for e in (await table.export())["encounters"] if e["name"] == fight)
            return next((each for each in found["creatures"] if each["name"] == name), None)

        table.of = of
        yield table


async def test_a_paused_store_is_sound_and_exports_as_it_did(release, copy_of):
    url, then = copy_of(f"{release}/paused"), written(f"{release}/paused")
    assert "is sound" in await admin.check(url)
    assert within(then, await admin.export(url)) == then


@pytest.mark.parametrize(("answer", "d20", "hp"), [("No", 1, 50), ("Yes", 20, 60)])
async def test_a_prompt_is_answered_with_its_taped_roll_of_18(paused, answer, d20, hp):
    await paused.play(f"channel prompt\ndice d20 {d20}\ndice d8 3\ngm: /resolve")
    await paused.play(f'gm: press "{answer}"')
    assert (await paused.of("Prompt", "Wil"))["hp"] == hp
    assert bool((await paused.character("Wil"))["spent"]) == (answer == "Yes")
    await paused.play("gm: /undo")
    assert (await paused.of("Prompt", "Wil"))["hp"] == 60
    assert (await paused.character("Wil"))["spent"] == {}


async def test_a_face_that_was_typed_in_is_not_asked_for_again(paused):
    await paused.play("channel by-hand\ndice d20 1\ngm: /resolve")
    await paused.play('gm: press "Enter my dice"\ngm: fill "The faces" "9"')
    assert (await paused.of("By hand", "Ogre"))["hp"] == 59 - 9
    await paused.play("gm: /undo")
    assert (await paused.of("By hand", "Ogre"))["hp"] == 59


async def test_a_ruling_is_made(paused):
    assert "brazier" in await paused.play("channel ruling\ngm: /resolve")
    await paused.play('gm: press "Condition"\ngm: fill "Who" "Ogre" "Condition" "label wet"')
    await paused.play('gm: press "Damage"\ngm: fill "Who" "Ogre" "Damage" "6"\ngm: press "Done"')
    assert (await paused.of("Ruling", "Ogre"))["hp"] == 59 - 6
    await paused.play("gm: /undo")
    assert (await paused.of("Ruling", "Ogre"))["hp"] == 59


async def test_step_mode_goes_on_with_the_gms_override(paused):
    assert (await paused.play("channel steps\ndice d20 2\ngm: /resolve\ngm: /map show")).files
    assert (await paused.of("Steps", "Ogre"))["hp"] == 59 - 17
    assert (await paused.of("Steps", "Sam"))["square"] != "F6"
    await paused.play("gm: /undo\ngm: /undo\ngm: /undo")
    assert (await paused.of("Steps", "Sam"))["square"] == "F6"
    await paused.play("gm: /resolve")
    assert (await paused.of("Steps", "Ogre"))["hp"] == 59


async def test_a_ready_goes_off(paused):
    await paused.play("channel ready\ndice d20 15\ndice d8 1")
    await paused.play("gm: /declare who:ogre action:greatclub target:Ray\ngm: /resolve")
    assert (await paused.of("Ready", "Ogre"))["hp"] < 59
    await paused.play("gm: /undo")
    assert (await paused.of("Ready", "Ogre"))["hp"] == 59


async def test_summons_fight_and_leave_with_their_spell(paused):
    await paused.play("channel summons\ndice d20 15\nsue: /declare action:wait")
    await paused.play('sue: /declare who:"dire wolves" action:bite target:Ogre')
    await paused.play("gm: /declare who:ogre action:wait\ngm: /resolve")
    assert (await paused.of("Summons", "Ogre"))["hp"] < 59
    await paused.play("gm: /condition target:Sue remove:concentrating")
    assert await paused.of("Summons", "Dire Wolf 1") is None
    await paused.play("gm: /undo\ngm: /undo")
    assert (await paused.of("Summons", "Dire Wolf 1"))["hp"] == 37
    await paused.play("gm: /undo")
    assert await paused.of("Summons", "Dire Wolf 1") is None


async def test_a_shape_gives_way_to_the_true_form(paused):
    await paused.play("channel shape\ngm: /hp target:Dru change:-13")
    assert (await paused.of("Shape", "Dru"))["hp"] == 30 - 4 - 2
    await paused.play("gm: /undo")
    assert (await paused.of("Shape", "Dru"))["hp"] == 11
    await paused.play("gm: /undo")
    assert (await paused.of("Shape", "Dru"))["hp"] == 30 - 4


async def test_a_blessing_works_a_save_is_repeated_and_a_label_runs_out(paused):
    a_round = 'gm: /declare who:"Cellar Lurker" action:wait\ngm: /resolve'
    await paused.play("channel effects\ndice d20 10\ndice d4 1")
    await paused.play(f"eve: /declare action:cudgel target:Cellar\n{a_round}")
    assert (await paused.of("Effects", "Cellar Lurker"))["hp"] == 90
    assert "poisoned" in (await paused.of("Effects", "Eve"))["conditions"]
    assert "soaking wet" in await paused.play("gm: /fight status")
    # Only Bless's 4 takes a 10 to the AC and the DC, which are both 13.
    await paused.play(f"dice d4 4\neve: /declare action:cudgel target:Cellar\n{a_round}")
    assert (await paused.of("Effects", "Cellar Lurker"))["hp"] == 90 - 5
    assert "poisoned" not in (await paused.of("Effects", "Eve"))["conditions"]
    await paused.play("gm: /time advance:2m")
    assert (await paused.of("Effects", "Eve"))["conditions"] == []
    assert "soaking wet" not in await paused.play("gm: /fight status")
    await paused.play("gm: /undo\n" * 4)
    assert (await paused.of("Effects", "Eve"))["hp"] == 60


async def test_homebrew_is_added_to_another_fight_with_its_resistance(paused):
    await paused.play('channel shape\ngm: /fight add monster:"Cellar Lurker"')
    await paused.play('gm: /hp target:"Cellar Lurker" change:-10 type:cold')
    assert (await paused.of("Shape", "Cellar Lurker"))["hp"] == 90 - 5


async def test_its_bestiary_is_searched_by_rating_and_type(paused):
    out = await paused.play("channel shape\ngm: /homebrew list search:monstrosity cr 3")
    assert "Cellar Lurker (CR 3 monstrosity)" in out


async def test_undo_goes_back_through_a_camp_into_the_fight_that_ended(paused):
    before = await paused.character("Cam")
    await paused.play("channel camp\n" + "gm: /undo\n" * 4)
    cam = await paused.character("Cam")
    assert (cam["xp"], cam["spent"], cam["conditions"]) == (before["xp"] - 150, {}, [])
    assert cam["encounter"]
    await paused.play("gm: /undo")
    assert (await paused.of("Over", "Cam"))["hp"] == 30


async def test_an_unsent_report_is_sent_and_a_deadline_is_met(paused):
    await paused.play("channel unsent\nuna: /roll dice:1\nwait 10m")
    assert "Grumbleguts" in paused.history.public
    await paused.play("wait 31d")
    assert (await paused.fight())["round"] > 2 or (await paused.of("Unsent", "Una"))["hp"] < 60


since_1_1 = pytest.mark.parametrize("release", RELEASES[1:])


@since_1_1
async def test_exploring_goes_on_by_torchlight_over_a_trap_and_wakes_a_sleeper(paused):
    assert "7 gp" in await paused.play("channel dungeon\ndot: /coins")
    assert "Goblin" not in (await paused.play("dot: /declare move:H9")).public
    assert (await paused.of("Dungeon", "Dot"))["hp"] == 60 - 6
    assert "Goblin" in (await paused.play("dot: /declare move:M11")).public
    await paused.play("gm: /undo\ngm: /undo")
    assert (await paused.of("Dungeon", "Dot"))["hp"] == 60


@since_1_1
async def test_a_saved_fight_starts_with_its_trap(paused):
    await paused.play("channel elsewhere\ngm: /fight start saved:Barrow name:Again")
    assert (await paused.of("Again", "Goblin"))["square"] == "M9"
    assert "Darts" in await paused.play("gm: /map trap")


@since_1_1
async def test_homebrew_keeps_its_rounds_numbers_and_a_ruling_is_remembered(paused):
    a_round = "gm: /declare who:ogre action:wait\ngm: /resolve"
    assert (await paused.of("Brew", "Bea"))["ac"] == 12 + 2
    await paused.play(f"channel brew\n{a_round}")
    assert (await paused.of("Brew", "Ogre"))["hp"] == 59 - 3 - 7
    for action in ("scald", "whistle"):
        await paused.play(f"bea: /declare action:{action} target:Ogre\n{a_round}")
    assert (await paused.of("Brew", "Ogre"))["hp"] == 59 - 3 - 7 - 9 - 3


@since_1_1
async def test_a_2024_rider_stays_mounted_under_a_flyer(paused):
    await paused.play("channel revised\ngm: /map place who:Warhorse at:G10")
    assert (await paused.of("Revised", "Rex"))["square"] == "G10"
    assert (await paused.of("Revised", "Giant Bat"))["height"] == 30
    assert "Sap" in await paused.play("rex: /character show")


# The small fights that between them hold the whole catalogue.


@pytest.fixture
async def catalogue(release, copy_of):
    async with services.opened(copy_of(f"{release}/catalogue")) as game:
        async with game.database.reading() as db:
            kept = written(f"{release}/catalogue")
            game.specimens = [(await encounters.by_id(db, each["id"]), each) for each in kept]
        yield game


async def test_the_catalogue_holds_every_effect_script_and_kind_of_step(catalogue, release):
    held = frozenset().union(*(holdings(each.fight) for each, _ in catalogue.specimens))
    frozen = formats.release(FORMAT_OF.get(release, formats.FORMAT))
    retired = set().union(*(step.retired["entry"] for step in UPGRADES.values()))
    entries = {called_now("entry", name, release) for name in frozen.ids["entry"] - retired}
    missing = entries - {name for _, name in held}
    if release == "1.0.0":
        assert missing == NEVER_STORED - retired
    else:  # A script's name is not stored, unless it is also an entry's.
        assert missing.isdisjoint({*built_in().passives, *built_in(Edition.E2024).passives})
    stages = {called_now("Stage", name, release) for name in frozen.shapes["Stage"]["enum"]}
    # Only homebrew leads to that step, and these fights have none.
    assert stages - {"remembered"} <= {name for role, name in held if role == "step"}


async def test_every_creature_in_it_has_the_numbers_that_it_had(catalogue):
    exported = (await catalogue.export())["encounters"]
    assert list(map(numbers, exported)) == [kept["creatures"] for _, kept in catalogue.specimens]


async def test_every_effect_in_it_ends_when_it_should(catalogue, release):
    checked = 0
    for encounter, kept in catalogue.specimens:
        if fleeting := {
            (key, called_now("entry", name, release)) for key, name in kept["fleeting"]
        }:
            later, _ = engine.apply(encounter.fight, Actor(1, gm=True), A_WEEK, Dice(1))
            assert fleeting <= effects_in(encounter.fight) - effects_in(later), encounter.id
            checked += len(fleeting)
    assert checked > 100


async def test_every_paused_step_in_it_finds_its_rolls_on_the_tape(catalogue, monkeypatch):
    sought, key = set(), Tape._key
    monkeypatch.setattr(Tape, "_key", lambda *at: sought.add(found := key(*at)) or found)
    fights = [each.fight for each, _ in catalogue.specimens if each.fight.agenda]
    taped = [fight for fight in fights if fight.agenda.prompt and fight.agenda.prompt.key]
    for fight in taped:
        sought.clear()
        engine.apply(fight, Actor(1, gm=True), next_command(fight), Dice(1))
        assert {*fight.agenda.tape, fight.agenda.prompt.key} <= sought
    assert len(taped) > 10


async def test_every_fight_in_it_plays_out_its_round_and_undoes(catalogue):
    for encounter, _ in catalogue.specimens:
        gm = by(GM, encounter.channel, campaign=encounter.campaign, interaction=None)
        fight, earlier = encounter.fight, []
        for _ in range(MOST_COMMANDS):
            command = next_command(fight)
            earlier += [fight] * command.undoable
            played = await catalogue.fights.play(gm, command)
            assert STUCK not in [event.text for event in played.events]
            if (fight := played.seat.fight).round > encounter.fight.round:
                break
        assert fight.round > encounter.fight.round, encounter.id
        for then in reversed(earlier):
            fight = (await catalogue.fights.undo(gm)).seat.fight
            assert (effects_in(fight), fight.castings) == (effects_in(then), then.castings)
            assert [(c.hp, c.space) for c in fight.creatures] == [
                (c.hp, c.space) for c in then.creatures
            ]


def next_command(fight):
    if prompt := fight.agenda and fight.agenda.prompt:
        return Answer(prompt.id, next(each.label for each in prompt.options if not each.blanks))
    return Resolve(anyway=True)
