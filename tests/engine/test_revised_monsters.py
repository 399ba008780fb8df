"""SRD 5.2's monsters in play."""

import re

import pytest

from rules.content import monster
from rules.content.revised_monsters import revised_kinds
from rules.mechanics import repertoire
from rules.model import Aim, Cost, Draft, Effect, Size, evolve
from rules.model import commands as c
from rules.terms import Edition
from tests.support.fight import Skirmish
from tests.support.monsters import it_is_struck, it_uses
from tests.support.spells import cast, caster

FIELD = "\n".join(["." * 20] * 12)
SLOTS = {Cost.ACTION: "action", Cost.BONUS: "bonus", Cost.LEGENDARY: "legendary"}


def facing(kind, ground=None, at="", dummy="", **options):
    fight = Skirmish(ground, edition="2024", reload=options.pop("reload", True))
    fight.add(kind, name="It", at=at)
    fight.dummy(side="party", at=dummy, **options)
    return fight


def put(fight, name, **changes):
    changed = evolve(fight[name], **changes)
    creatures = tuple(changed if each.name == name else each for each in fight.fight.creatures)
    fight.fight = evolve(fight.fight, creatures=creatures)


def it_adds(fight, slot, name, *faces, target="Dummy", action="wait", **draft):
    return it_uses(fight, action, *faces, target=target, **{slot: name}, **draft)


@pytest.mark.parametrize("letters", ["A", "BCDEF", "G", "HIJKLMNOP", "QRS", "TUVWXYZ"])
def test_every_action_is_used_and_only_a_spell_asks_the_gm(letters):
    for kind in (name for name in revised_kinds() if name[0] in letters):
        sheet = monster(kind, Edition.E2024)
        first = facing(kind, FIELD, "E5", "D5", hp=2000, sheet={"size": Size.SMALL}, reload=False)
        start = first.fight
        spells = [repertoire.usual_spell(first["It"], name) for name in sheet.granted]
        for action in (a for a in (*sheet.actions, *spells) if a.cost in SLOTS):
            first.fight = start
            story = used(first, action)
            label = (kind, action.called, story)
            assert first.prompt is None or action in spells, label
            steps = action.routines[0] if action.routines else (action.name,)
            told = {event.means for event in first.history}
            assert any(step in story or step in told for step in steps) or action.routines, label
            assert not re.search("cannot do as ordered|cannot affect", story), label
            assert not action.routines or "It → Dummy" in story or "It uses" in story, label


def used(fight, action):
    """On a target that is as the action needs it."""
    me = fight["It"]
    needs = [each for each in me.sheet.actions if each.only]
    only = action.only or next((a.only for a in needs if (a.name,) in action.routines), None)
    held = tuple(Effect(name, me.id) for name in (only.having[:1] if only else ()))
    hp = 0 if only and only.most_hp == 0 else 900 if action.script == "rampage" else 2000
    if "dead" in (only.having if only else ()):
        fight.dummy("Other", side="party", at="A1")
    if not hp:
        put(fight, "Dummy", owner=7)
    put(fight, "Dummy", effects=held, hp=hp)
    target = {Aim.SELF: "", Aim.ALLY: "It", Aim.SQUARE: "J9"}.get(action.aim, "Dummy")
    fight.d20(12)
    fight.history = []
    fight.declare("It", **({"action": "wait"} | {SLOTS[action.cost]: action.called}), target=target)
    return fight.resolve()


# Attacks that do more sometimes.


def test_a_goblin_deals_more_only_with_advantage():
    fight = facing("goblin")
    fight.faces(6, 1), fight.faces(4, 4)
    it_uses(fight, "scimitar", 15)
    assert fight.wounds("Dummy") == 3
    fight.condition("Dummy", "restrained")
    it_uses(fight, "scimitar", 15)
    assert fight.wounds("Dummy") == 3 + 7


def test_a_blood_hawks_other_damage_takes_the_place_of_the_usual():
    fight = facing("blood hawk")
    fight.faces(8, 8)
    fight.hp("Dummy", "-100")
    it_uses(fight, "beak", 15)
    assert fight.wounds("Dummy") == 100 + 10


@pytest.mark.parametrize(("at", "wounds"), [("H5", 2 + 1), ("E5", 2)])
def test_a_boars_charge_needs_its_run_up(at, wounds):
    fight = facing("boar", FIELD, at, "D5" if at == "E5" else "B5")
    fight.faces(6, 1)
    story = it_uses(fight, "gore", 15)
    assert (fight.wounds("Dummy"), "prone" in story) == (wounds, at == "H5")


def test_an_allosaurus_bites_what_it_has_run_down():
    assert "Bite" in it_uses(facing("allosaurus", FIELD, "K5", "B5"), "claws", 15)


def test_an_ankheg_has_advantage_only_on_what_it_holds():
    fight = facing("ankheg")
    assert "advantage" not in it_uses(fight, "bite", 15)
    assert "advantage" in it_uses(fight, "bite", 15)


# Saves.


@pytest.mark.parametrize(
    ("kind", "action", "first", "second", "rounds"),
    [
        ("brass dragon wyrmling", "sleep breath", "drowsing", "asleep", 10),
        ("silver dragon wyrmling", "paralyzing breath", "stiffening", "paralyzed", 10),
        ("gorgon", "petrifying breath", "turning to stone", "petrified", None),
    ],
)
def test_a_second_failure_is_worse(kind, action, first, second, rounds):
    fight = facing(kind)
    story = it_uses(fight, action, 1)
    story += "" if fight["Dummy"].effect(second) else fight.round()
    assert first in story
    assert fight["Dummy"].effect(second).rounds in (rounds, rounds and rounds - 1)


@pytest.mark.parametrize(("size", "prone"), [(Size.MEDIUM, True), (Size.LARGE, False)])
def test_one_save_covers_a_rider_for_the_small(size, prone):
    fight = facing("gladiator", sheet={"size": size})
    story = it_uses(fight, "shield bash", 1)
    assert (story.count("Strength save"), "prone" in story) == (1, prone)


@pytest.mark.parametrize(("hp", "dead"), [(100, True), (200, False)])
def test_a_slaying_bow_kills_only_the_weak(hp, dead):
    fight = facing("solar", hp=hp)
    story = it_uses(fight, "slaying bow", 1)
    assert (story.count("Dexterity save"), "dead" in fight.conditions("Dummy")) == (1, dead)


def test_a_vampires_bite_drains_only_its_necrotic_damage():
    fight = facing("vampire spawn")
    fight.condition("Dummy", "restrained")
    fight.faces(6, 2)
    it_uses(fight, "bite", 1)
    assert fight["Dummy"].effect("drained").amount == 6


def test_weakening_breath_takes_its_die_off_damage():
    fight = facing("gold dragon wyrmling")
    it_uses(fight, "weakening breath", 1)
    fight.faces(4, 3)
    it_is_struck(fight, 19)
    assert fight.wounds("It") == 5 - 3


def test_weight_of_years_gives_a_level_of_exhaustion():
    fight = facing("sphinx of lore")
    it_adds(fight, "legendary", "weight of years", 1)
    assert fight["Dummy"].effect("exhaustion").amount == 1


def test_a_multiattack_goes_on_when_its_extra_is_spent():
    fight = facing("doppelganger")
    fight.faces(6, 1)
    assert "Unsettling Visage" in it_uses(fight, "multiattack", 19)
    assert it_uses(fight, "multiattack", 19).count("It → Dummy") == 2


# Holds.


def test_a_rug_shares_its_wounds_and_cannot_smother_twice():
    fight = facing("rug of smothering")
    fight.faces(6, 1)
    it_uses(fight, "smother (grapple)", 19)
    before = fight.wounds("Dummy")
    it_is_struck(fight)
    assert (fight.wounds("It"), fight.wounds("Dummy") - before) == (2, 2 + 5)
    assert "hold of a creature" in fight.refused(fight.declare, "It", "smother", "Dummy")


# Spells.


def test_divine_aid_is_a_bonus_action_whose_spells_share_its_uses():
    fight = facing("priest acolyte")
    story = it_uses(fight, "mace", 15, bonus="bless")
    assert "casts Bless" in story
    assert "It → Dummy" in story
    assert "Divine Aid" in fight.refused(fight.declare, "It", "mace", "Dummy", bonus="healing word")


@pytest.mark.parametrize("typed", ["frightful presence", "fear"])
def test_a_legendary_spell_is_cast_once_a_round(typed):
    fight = facing("adult black dragon")
    twice = fight.refused(fight.declare, "It", "wait", "Dummy", legendary=f"{typed}, {typed}")
    assert "Frightful Presence" in twice
    for _ in range(2):
        assert "casts Fear" in it_adds(fight, "legendary", typed, 20)


def test_protective_magic_casts_shield_from_its_own_uses():
    fight = facing("mage")
    fight.react("It", "shield", "always")
    assert "Shield" in it_is_struck(fight, 16)
    assert fight["It"].spent == {"Protective Magic": 1}


# Moves.


def test_a_pounce_brings_its_own_movement():
    fight = facing("adult red dragon", FIELD, "B2", "T3", reload=False)
    put(fight, "It", sheet=evolve(fight["It"].sheet, speed=50))
    assert "It → Dummy" in it_adds(fight, "legendary", "pounce", 15, move="toward Dummy")


def test_a_lich_hurts_those_whom_it_leaves():
    fight = facing("lich", FIELD, "E5", "D5")
    it_adds(fight, "legendary", "deathly teleport", target="N5")
    assert (fight.square("It"), fight.wounds("Dummy") > 0) == ("N5", True)


def test_a_vampire_as_mist_resists_everything_and_can_only_change_back():
    fight = facing("vampire")
    it_adds(fight, "bonus", "shape-shift", target="", using="mist")
    assert [action.name for action in fight["It"].sheet.actions] == ["Shape-Shift"]
    assert len(fight["It"].sheet.resistances) == 13
    it_adds(fight, "bonus", "shape-shift", target="")
    assert fight["It"].sheet.speed == 40


def test_a_werewolf_as_a_wolf_has_no_bow():
    fight = facing("werewolf")
    it_adds(fight, "bonus", "shape-shift", target="", using="wolf")
    assert not any("Longbow" in action.name for action in fight["It"].sheet.actions)


def test_a_printed_initiative_is_what_a_contest_rolls():
    fight = facing("vampire")
    fight.declare("Dummy", "slam", "It")
    put(fight, "It", hp=1)
    assert "24" in it_uses(fight, "grave strike", 10).partition("Initiative contest")[2][:80]


# Reactions and traits.


def test_a_riposte_follows_the_parry():
    story = it_is_struck(facing("pirate captain"), 18)
    assert "Riposte +3 AC" in story
    assert "It → Dummy" in story


def test_a_pudding_splits_when_it_is_slashed():
    fight = facing("black pudding", attack="Slam +0 5 slashing")
    it_is_struck(fight)
    halves = [(x.hp, x.sheet.size) for x in fight.fight.creatures if x.side == "foes"]
    assert halves == [(34, Size.MEDIUM)] * 2


def test_a_goblin_boss_puts_a_friend_in_the_way():
    fight = facing("goblin boss", FIELD, "E5", "D5")
    fight.add("goblin", name="Minion", at="F5")
    it_is_struck(fight)
    assert (fight.wounds("It"), fight.wounds("Minion"), fight.square("It")) == (0, 5, "F5")


def test_a_chain_devil_gazes_only_at_one_who_is_near():
    far, near = (facing("chain devil", FIELD, "B2", at) for at in ("T12", "D2"))
    assert "Unnerving Gaze" in near.round() + near.round()
    assert "Unnerving Gaze" not in far.round() + far.round()


def test_a_bloodied_berserker_has_advantage():
    fight = facing("berserker")
    assert "advantage" not in it_uses(fight, "greataxe")
    fight.hp("It", "-40")
    assert "Bloodied Frenzy" in it_uses(fight, "greataxe")


def test_a_fire_aura_burns_as_the_round_ends():
    fight = facing("fire elemental", FIELD, "E5", "C5")
    it_uses(fight, "wait", target="")
    assert "burning" in fight.conditions("Dummy")


def test_a_goblin_has_nimble_escape():
    fight = facing("goblin")
    costs = {(a.name, a.cost) for a in repertoire.actions(fight["It"], fight.rules)}
    assert ("Hide", Cost.BONUS) in costs


# Automatic orders.


@pytest.mark.parametrize(
    ("kind", "slot", "name"),
    [
        ("basilisk", "bonus", "Petrifying Gaze"),
        ("bugbear stalker", "bonus", "Quick Grapple"),
        ("stone golem", "bonus", "Slow"),
        ("adult red dragon", "legendary", "Pounce"),
    ],
)
def test_automatic_orders_use_more_than_the_action(kind, slot, name):
    fight = facing(kind, FIELD, "E5", "D5", cr="10")
    fight.do(c.FillIn())
    assert name in getattr(fight["It"].order.draft, slot)
    assert (name if slot == "bonus" else "Rend") in fight.round()


@pytest.mark.parametrize(
    ("kind", "action", "bonus"),
    [
        ("remorhaz", "bite", "swallow"),
        ("purple worm", "bite", "swallow"),
        ("behir", "constrict", "swallow"),
        ("ettercap", "web strand", "reel"),
        ("elephant", "gore", "trample"),
    ],
)
def test_a_bonus_action_follows_the_blow_that_lays_its_victim_open(kind, action, bonus):
    fight = facing(kind, FIELD, "H5", "B5", hp=900)
    saves_first = action in ("constrict", "web strand")
    story = it_uses(fight, action, *((2,) if saves_first else (15, 2)), bonus=bonus)
    assert f"It uses {bonus.title()} on Dummy" in story


@pytest.mark.parametrize(
    ("kind", "feet"), [("killer whale", 60), ("reef shark", 30), ("crocodile", 20)]
)
def test_a_fish_goes_at_its_swimming_speed(kind, feet):
    assert monster(kind, Edition.E2024).speed == feet


@pytest.mark.parametrize(("kind", "feet"), [("imp", 120), ("bone devil", 120), ("quasit", 0)])
def test_a_devil_sees_through_magical_darkness(kind, feet):
    assert monster(kind, Edition.E2024).senses.devils_sight == feet


@pytest.mark.parametrize(
    ("kind", "action", "squares"),
    [("shambling mound", "engulf", 6), ("bugbear warrior", "grapple", 6), ("tough", "grapple", 3)],
)
def test_some_drag_their_victims_at_full_speed(kind, action, squares):
    fight = facing(kind, FIELD, "C5", "B5")
    it_uses(fight, action, 2)
    fight.declare("It", move="P5")
    fight.round()
    assert fight["It"].space.x == 2 + squares


@pytest.mark.parametrize(("edition", "shrinks"), [("2014", False), ("2024", True)])
def test_immutable_form_stops_only_a_shape_shift(edition, shrinks):
    fight = Skirmish(edition=edition)
    caster(fight, "enlarge/reduce")
    fight.add("stone golem", name="It")
    fight.d20(2)
    cast(fight, "enlarge/reduce", "It")
    assert bool(fight["It"].effect("reduced")) == shrinks


@pytest.mark.parametrize(("foes", "last"), [(1, "Rend"), (3, "Shatter")])
def test_an_automatic_order_trades_an_attack_for_a_spell_that_does_more(foes, last):
    fight = Skirmish(FIELD, edition="2024")
    fight.add("adult blue dragon", name="It", at="B2")
    for name, square in [("Ana", "H3"), ("Bo", "I3"), ("Cy", "H4")][:foes]:
        fight.hero(name, "fighter", 20, at=square)
    put(fight, "It", spent={"Lightning Breath": 1})
    fight.do(c.FillIn())
    deeds = [d.action for d in fight["It"].order.deeds if d.cost is not Cost.LEGENDARY]
    assert deeds == ["Rend", "Rend", last]


def test_a_reaction_is_told_by_its_own_name():
    fight = Skirmish(edition="2024")
    fight.add("bandit captain", name="It")
    fight.hero("Ana", "fighter", 5)
    fight.do(c.Declare(Draft(action="longsword", target="It")), fight.player("Ana"))
    fight.d20(9)
    assert "It reacts with Parry." in fight.round()
