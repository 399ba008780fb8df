"""Leaving a fight, and coming back, gains nothing and loses only one's own spell."""

from dataclasses import replace

import pytest

from rules.engine import vitals
from rules.model import Actor, values_of
from rules.model import commands as c
from tests.support.fight import Skirmish, open_ground

OGRE = """
    gm: /fight start
    ana: /character create name:Ana class:{hero} level:5
    ana: /join
    gm: /fight add monster:ogre hp:500
"""
ATTACKED = """
    dice d20 15
    ana: /declare action:longsword target:ogre
    gm: /declare who:ogre action:delay
    gm: /resolve
    ana: /fight remove who:Ana
"""
ASKED_ABOUT_SHIELD = """
    ana: /declare action:dodge
    gm: /declare who:ogre action:greatclub target:Ana
    dice d20 8
    dice d8 1
    gm: /resolve
"""


def step_out(s, name="Ana"):
    creature = s[name]
    s.do(c.Remove(name), Actor(creature.owner))
    return creature


def step_in(s, creature, at=""):
    gone = next(each for each in s.fight.departed if each.id == creature.id)
    sheet = gone.saved_sheet or gone.sheet
    join = c.Join(gone.character, gone.owner, sheet, vitals(gone), at)
    return s.do(join, Actor(gone.owner))


def out_and_in(s, name="Ana", at=""):
    return step_in(s, step_out(s, name), at)


@pytest.mark.parametrize(
    "between",
    [
        "",
        "ana: /character delete name:Ana\nana: /character create name:Ana class:fighter level:5",
        "ana: /character create name:Twin class:fighter level:5",
    ],
    ids=["the same", "deleted and made again", "another"],
)
async def test_rejoining_gives_no_second_action(table, between):
    await table.play(OGRE.format(hero="fighter") + ATTACKED)
    await table.play(f"{between}\nana: /join")
    refusal = await table.refused("ana: /declare action:longsword target:ogre")
    assert "already used its action" in refusal
    await table.play("gm: /resolve\nana: /declare action:longsword target:ogre")


async def test_an_undo_between_leaving_and_rejoining_gives_no_second_action(table):
    await table.play(OGRE.format(hero="fighter") + ATTACKED)
    await table.play("gm: /hp target:ogre change:-1\nana: /join\ngm: /undo")
    assert "already used" in await table.refused("ana: /declare action:longsword target:ogre")


async def test_leaving_during_a_prompt_declines_it_and_the_hit_lands(table):
    await table.play(OGRE.format(hero="wizard") + ASKED_ABOUT_SHIELD)
    whole = (await table.creature("Ana"))["hp"]
    out = await table.play("ana: /fight remove who:Ana")
    assert "Ana leaves the fight" in out.public
    await table.play("ana: /join")
    assert (await table.creature("Ana"))["hp"] == whole - 6
    assert (await table.fight())["round"] == 2


async def test_an_edit_during_a_prompt_waits_for_the_wave_to_end(table):
    await table.play(OGRE.format(hero="wizard") + ASKED_ABOUT_SHIELD)
    whole = (await table.creature("Ana"))["hp"]
    assert "counts once" in (await table.play("ana: /character edit ac:30")).to("ana")
    out = await table.play('ana: press "No"')
    ana = await table.creature("Ana")
    assert (ana["hp"], ana["ac"]) == (whole - 6, 30)
    assert "AC 12 → 30" in out.to("gm")


async def test_a_character_in_a_fight_cannot_be_deleted_even_while_leaving(table):
    await table.play(OGRE.format(hero="fighter") + "    ana: /declare action:dodge")
    await table.play("gm: /declare who:ogre action:greatclub target:Ana\ngm: /resolve step:true")
    await table.play("ana: /fight remove who:Ana")
    assert "is in a fight" in await table.refused("ana: /character delete name:Ana")
    await table.play("ana: /join\ngm: /resolve")
    assert await table.creature("Ana")


def duel(ground=None, **hero):
    s = Skirmish(ground, reload=True)
    s.hero(at="B2" if ground else "", **hero)
    s.dummy(at="C2" if ground else "")
    return s


def test_an_order_against_one_who_stepped_out_and_in_still_lands():
    s = duel()
    s.declare("Dummy", "slam", "Ana")
    out_and_in(s)
    s.d20(19)
    s.round()
    assert s.wounds("Ana") == 5


def test_sitting_out_a_wave_costs_the_rounds_action():
    s = duel()
    s.declare("Dummy", "slam", "Ana")
    ana = step_out(s)
    s.resolve()
    step_in(s, ana)
    assert "already used" in s.refused(s.declare, "Ana", "longsword", "Dummy")


def test_the_gm_is_told_when_a_fresh_character_replaces_a_hurt_one():
    s = duel()
    s.round()
    s.hp("Ana", "=1")
    ana = step_out(s)
    s.do(c.Join(7, ana.owner, ana.sheet), Actor(ana.owner))
    assert "Ana is a new character. Its player took out Ana, who had 1 HP." in s.text


def test_leaving_in_step_mode_waits_for_every_blow_of_the_wave():
    s = duel()
    s.dummy("Second")
    s.d20(19)
    s.declare("Ana", "wait")
    s.declare("foes", "slam", "Ana")
    s.resolve(step=True)
    step_out(s)
    s.resolve()
    (gone,) = s.fight.departed
    assert gone.sheet.max_hp - gone.hp == 10


def test_a_final_order_and_an_observation_come_back_with_it():
    s = Skirmish(final_orders=True, reload=True)
    s.hero()
    s.dummy()
    s.do(c.Observe(4), s.player("Ana"))
    s.declare("Ana", "dodge")
    before = s["Ana"]
    out_and_in(s)
    assert (s["Ana"].order, s["Ana"].turn) == (before.order, before.turn)
    assert "final" in s.refused(s.declare, "Ana", "dash")


def test_a_spent_reaction_stays_spent_until_the_next_round():
    s = duel(open_ground())
    s.declare("Dummy", "wait", move="L2")
    s.resolve()
    assert s["Ana"].turn.reaction
    out_and_in(s)
    assert s["Ana"].turn.reaction
    ana = step_out(s)
    s.round()
    step_in(s, ana)
    assert not s["Ana"].turn.reaction


@pytest.mark.parametrize("ground", [None, open_ground()], ids=["no map", "map"])
def test_it_comes_back_to_its_place_and_its_grappler(ground):
    s = duel(ground)
    s.d20(19, 2)
    s.declare("Dummy", "grapple", "Ana")
    s.round()
    before = s["Ana"]
    assert before.effect("grappled")
    out_and_in(s, at="K7" if ground else "")
    after = s["Ana"]
    assert (after.space, after.engaged) == (before.space, before.engaged)
    assert after.effects == before.effects
    ana = step_out(s)
    s.hp("Dummy", "-200")
    step_in(s, ana)
    assert not s["Ana"].effect("grappled")


def test_while_a_fight_is_being_set_up_it_may_come_back_elsewhere():
    s = duel(open_ground())
    out_and_in(s, at="K7")
    assert s.square("Ana") == "K7"


@pytest.mark.parametrize(
    ("spell", "effect"), [("Hold Person", "paralyzed"), ("Polymorph", "polymorphed")]
)
def test_an_enemys_spell_holds_for_as_long_as_its_caster_does(spell, effect):
    s = Skirmish(reload=True)
    s.hero()
    s.hero("Witch", "wizard", 9, spells=spell)
    s.do(c.SetCreature("Witch", side="foes"))
    s.d20(2)
    s.declare("Witch", spell, "Ana")
    s.round()
    before = s["Ana"]
    assert before.effect(effect)
    out_and_in(s)
    after = s["Ana"]
    assert (after.effects, after.sheet, after.hp) == (before.effects, before.sheet, before.hp)
    ana = step_out(s)
    s.condition("Witch", remove="concentrating")
    step_in(s, ana)
    assert (s["Ana"].effect(effect), s["Ana"].sheet.name, s.wounds("Ana")) == (None, "Ana", 0)


def test_time_passes_for_one_who_is_away():
    s = duel()
    s.condition("Ana", "poisoned", rounds=3)
    s.condition("Ana", "blinded", rounds=1)
    s.hp("Ana", "=-1")
    ana = step_out(s)
    s.round()
    s.d20(2)
    step_in(s, ana)
    assert (s["Ana"].effect("poisoned").rounds, s["Ana"].effect("blinded")) == (2, None)
    assert s["Ana"].hp < -1


def test_surprise_and_all_that_the_gm_set_come_back_with_it():
    s = duel()
    s.do(c.Surprise("Ana", "unwary"))
    flags = dict.fromkeys(("hidden", "riding", "aboard", "important", "backless"), True)
    numbers = {"ac": 9, "max_hp": 20, "speed": 5, "scores": (3,) * 6, "size": "large", "cr": 2}
    s.do(c.SetCreature("Ana", side="rivals", initiative=7, engaged="Dummy", **flags, **numbers))
    before = s["Ana"]
    out_and_in(s)
    assert values_of(s["Ana"]) == values_of(before) | {"sheet_version": s["Ana"].sheet_version}


def test_rejoining_is_not_rolling_initiative():
    s = Skirmish(off=["S11"])
    s.hero(classes="monk", level=20)
    s.do(c.ChangeCounter("ki", "=0", "Ana"))
    spent = s["Ana"].spent
    out_and_in(s)
    assert s["Ana"].spent == spent


@pytest.mark.parametrize("rounds_away", [0, 1])
def test_a_simulacrum_comes_back_once_and_counts_once(rounds_away):
    s = duel(classes="wizard", level=13, spells="Simulacrum")
    s.declare("Ana", "simulacrum", "Ana")
    s.round()
    s.declare("Ana's Simulacrum", "dodge")
    s.resolve()
    ana = step_out(s)
    for _ in range(rounds_away):
        s.round()
    step_in(s, ana)
    assert s["Ana's Simulacrum"].turn.action is (rounds_away == 0)
    assert "in 20 shares" in s.do(c.End(xp=100))


def test_lowering_the_maximum_and_raising_it_again_heals_nothing():
    s = duel(hp=44)
    s.hp("Ana", "=4")
    ana = s["Ana"]
    for most, hp in ((1, 1), (10, 1), (44, 4), (50, 10)):
        s.do(c.UpdateSheet(ana.character, replace(ana.sheet, max_hp=most)))
        assert s["Ana"].hp == hp


async def test_being_erased_and_making_a_new_character_gives_no_second_action(table):
    await table.play(OGRE.format(hero="fighter"))
    await table.play("""
        ana: /declare action:longsword target:ogre
        gm: /declare who:ogre action:delay
        gm: /resolve
        ana: /privacy action:delete
        ana: press "Delete"
        ana: /character create name:Ana class:fighter level:5
        ana: /join
    """)
    assert "already used" in await table.refused("ana: /declare action:longsword target:ogre")
    await table.play("gm: /resolve\nana: /declare action:longsword target:ogre")


async def test_the_round_that_an_erasure_sets_going_is_told_and_its_next_question_asked(table):
    await table.play(OGRE.format(hero="wizard"))
    await table.play("""
        bo: /character create name:Bo class:wizard level:5
        bo: /join
        bo: /declare action:fire bolt target:ogre note:my secret plan
    """)
    assert "Waiting for the GM" in (await table.play(ASKED_ABOUT_SHIELD)).public
    out = await table.play('bo: /privacy action:delete\nbo: press "Delete"')
    assert "Cast Shield?" in out.to("ana")
    assert "Waiting for @ana" in out.public
    assert "Bo leaves" not in out.public
    assert "my secret plan" not in await table.play("gm: /fight log")


@pytest.mark.parametrize("resolved", ["gm: /resolve", "gm: /fight deadline every:1h\nwait 61m"])
async def test_an_erasure_takes_the_orders_given_under_an_earlier_name(table, resolved):
    await table.play(OGRE.format(hero="fighter"))
    await table.play(f"ana: /declare action:dodge\ngm: /declare who:ogre action:wait\n{resolved}")
    assert "Ana: Dodge" in await table.play("ana: /character edit rename:Anna\ngm: /fight log")
    await table.play('ana: /privacy action:delete\nana: press "Delete"')
    assert "Ana: Dodge" not in await table.play("gm: /fight log")
