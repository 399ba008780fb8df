"""Each clause of each SRD condition, in play, on a map and without one.

Ana and Bo are next to the Foe. Every d20 shows 10.
"""

from dataclasses import replace

import pytest

from rules.mechanics import rolls
from rules.mechanics.effects import impose, is_immune
from rules.mechanics.status import speed
from rules.model import Ability, Action, Cost, Effect, Payload, Save, Size, Source
from rules.model import commands as c
from tests.support.fight import GM, Skirmish, open_ground
from tests.support.spells import caster
from tests.support.turns import DART, SLAM

INERT = ("paralyzed", "petrified", "stunned", "unconscious")
OUT_OF_IT = ("incapacitated", "surrendered", *INERT)
BLAST = Action("Blast", Source.FEATURE, range=60, payloads=(Payload(save=Save(Ability.DEX, 1)),))
LASH = replace(SLAM, name="Lash", cost=Cost.LEGENDARY, legendary_price=1)


class Melee(Skirmish):
    def __init__(self, mapped):
        super().__init__(open_ground(24, 12) if mapped else None, reload=True)
        self.mapped = mapped
        self.d20(10)

    def at(self, square):
        return square if self.mapped else ""

    def begin(self, classes="fighter", level=4, *, spells="", foe=None, kind=None, **options):
        if spells:
            caster(self, spells, at=self.at("F5"), actions=(SLAM, DART))
        else:
            options = {"hp": 200, "attack": ("Dart", 30, "2", 120), **options}
            self.hero("Ana", classes, level, at=self.at("F5"), **options)
        self.dummy("Bo", at=self.at("F6"), side="party")
        self.react("Bo", "opportunity attack", "never")
        if kind:
            self.add(kind, name="Foe", at=self.at("G5"), sheet={"size": Size.MEDIUM})
        else:
            sheet = {"actions": (SLAM, DART, BLAST, LASH), "legendary_actions": 1}
            self.dummy("Foe", at=self.at("G5"), sheet=sheet | (foe or {}))
        if not self.mapped:
            self.do(c.SetCreature("Foe", engaged="Ana, Bo"))
        return self

    def afflict(self, who, name, by="Foe", **details):
        """As a spell or a monster would, and so with a source, which /condition cannot give."""
        scene = self.scene
        impose(scene, self[who].id, Effect(name, self[by].id, **details))
        self.fight = scene.freeze()

    def part(self):
        """Stand the Foe 30 feet off."""
        self.do(c.Place("Foe", "L5") if self.mapped else c.SetCreature("Foe", engaged="none"))

    def are_together(self):
        if self.mapped:
            return self["Foe"].space.x - self["Ana"].space.x <= 1
        return self["Foe"].id in self["Ana"].engaged

    def play(self, who, action="", target="", **draft):
        self.declare(who, action, target, **draft)
        return self.round()

    def blow(self, who, action, target):
        """The line that tells of the attack."""
        story = self.play(who, action, target)
        return next(line for line in story.split("\n") if line.startswith(f"{who} → {target}"))

    def roll(self, kind, what, who="Ana"):
        return self.do(c.Roll(kind, what, 2, who=who))


@pytest.fixture(params=[True, False], ids=["map", "no map"])
def field(request):
    return Melee(request.param)


@pytest.fixture
def s(field):
    return field.begin()


@pytest.fixture
def on_a_map():
    return Melee(mapped=True)


# What several conditions share.


@pytest.mark.parametrize("condition", ["blinded", "frightened", "poisoned", "prone", "restrained"])
def test_its_attacks_have_disadvantage(s, condition):
    s.afflict("Ana", condition)
    assert "disadvantage" in s.blow("Ana", "longsword", "Foe")


@pytest.mark.parametrize("condition", ["blinded", "prone", "restrained", *INERT])
def test_attacks_on_it_have_advantage_and_crit_only_on_the_helpless(s, condition):
    s.afflict("Ana", condition)
    line = s.blow("Foe", "slam", "Ana")
    assert "(advantage" in line
    assert ("critical" in line) is (condition in ("paralyzed", "unconscious"))


@pytest.mark.parametrize("condition", ["paralyzed", "unconscious"])
def test_a_hit_from_further_than_5_feet_is_no_crit(s, condition):
    s.part()
    s.afflict("Ana", condition)
    assert "critical" not in s.blow("Foe", "dart", "Ana")


@pytest.mark.parametrize("condition", ["frightened", "poisoned", "exhaustion"])
def test_its_checks_have_disadvantage_and_its_saves_do_not(s, condition):
    s.afflict("Ana", condition)
    assert "disadvantage" in s.roll("check", "athletics")
    assert "disadvantage" not in s.roll("save", "wis")


@pytest.mark.parametrize("condition", ["frightened", "poisoned", "exhaustion"])
def test_disadvantage_on_checks_takes_5_off_passive_perception(s, condition):
    s.afflict("Foe", condition, by="Ana")
    assert rolls.passive(s.scene, s["Foe"], "Perception") == 5


@pytest.mark.parametrize("condition", INERT)
def test_it_fails_strength_and_dexterity_saves(s, condition):
    s.afflict("Ana", condition)
    outcomes = [s.roll("save", ability).split()[-1] for ability in ("str", "dex", "con")]
    assert outcomes == ["failure", "failure", "success"]
    assert "failure" in s.play("Foe", "blast", "Ana")


@pytest.mark.parametrize("condition", ["grappled", "restrained"])
@pytest.mark.parametrize("bonus", ["longstrider", "hasted", "flying"])
def test_its_speed_is_0_and_gains_by_no_bonus(s, condition, bonus):
    s.afflict("Ana", bonus, amount=1)
    s.afflict("Ana", condition)
    assert speed(s["Ana"]) == 0
    s.play("Ana", "dash", move="away from Foe")
    assert s.are_together()


@pytest.mark.parametrize("condition", ["grappled", "restrained"])
def test_with_no_speed_it_can_neither_stand_nor_gain_by_dodging(s, condition):
    s.afflict("Ana", condition)
    s.declare("Ana", "dodge")
    assert "dodging" not in s.blow("Foe", "slam", "Ana")
    s.afflict("Ana", "prone")
    s.do(c.FillIn("Ana"), GM)
    s.round()
    assert "prone" in s.conditions("Ana")


# Blinded, deafened and invisible.


@pytest.mark.parametrize(("who", "condition"), [("Ana", "blinded"), ("Foe", "invisible")])
class TestOneThatCannotBeSeen:
    def test_draws_no_opportunity_attack(self, s, who, condition):
        s.afflict(who, condition)
        assert "opportunity" not in s.play("Foe", "wait", move="away from Ana")

    def test_is_attacked_with_disadvantage_and_attacks_with_advantage(self, s, who, condition):
        s.afflict(who, condition)
        assert "disadvantage: unseen target" in s.blow("Ana", "longsword", "Foe")
        assert "advantage: unseen" in s.blow("Foe", "slam", "Ana")

    def test_is_parried_with_disadvantage(self, s, who, condition):
        s.afflict(who, condition)
        s.declare("Ana", "longsword", parry=1)
        story = s.play("Foe", "slam", "Ana")
        assert "disadvantage" in next(line for line in story.split("\n") if "Ana, parry" in line)

    def test_is_safe_from_a_spell_that_needs_sight_alone(self, field, who, condition):
        s = field.begin(spells="Hold Person,Fire Bolt")
        s.afflict(who, condition)
        assert "cannot see its target" in s.refused(s.declare, "Ana", "hold person", "Foe")
        assert "Ana → Foe" in s.play("Ana", "fire bolt", "Foe")

    def test_sets_off_no_ready(self, s, who, condition):
        s.afflict(who, condition)
        s.declare("Ana", "longsword", "Foe", when="Foe attacks")
        assert "goes off" not in s.play("Foe", "slam", "Bo")

    def test_can_hide_in_the_open(self, s, who, condition):
        s.afflict(who, condition)
        s.afflict("Bo", "blinded")
        s.d20(19)
        s.play("Foe", "hide")
        assert "hidden" in s.conditions("Foe")


def test_a_spell_at_a_group_passes_over_the_invisible(field):
    s = field.begin(spells="Magic Missile")
    s.dummy("Other", at=s.at("K5"))
    s.afflict("Foe", "invisible")
    s.play("Ana", "magic missile", "Foe, Other")
    assert (s.wounds("Foe"), s.wounds("Other") > 5) == (0, True)


def test_fill_in_gives_the_blinded_no_spell_that_needs_sight(field):
    s = field.begin(spells="Magic Missile,Finger of Death")
    s.afflict("Ana", "blinded")
    s.do(c.FillIn("Ana"), GM)
    assert {deed.action for deed in s["Ana"].order.deeds} <= {"Slam", "Dart", "Dodge"}


def test_blindsight_makes_up_for_blindness(field):
    s = field.begin(foe={"blindsight": 30})
    s.afflict("Foe", "blinded")
    assert "advantage" not in s.blow("Foe", "slam", "Ana")


@pytest.mark.parametrize(
    ("searcher", "hider", "found"),
    [
        (["blinded"], [], True),
        (["deafened"], [], True),
        ([], ["invisible"], True),
        (["blinded", "deafened"], [], False),
        (["deafened"], ["invisible"], False),
        (["blinded"], ["silenced"], False),
    ],
)
def test_noticing_a_hider_needs_sight_or_hearing(s, searcher, hider, found):
    s.do(c.Remove("Bo"))
    for who, conditions in (("Ana", searcher), ("Foe", hider)):
        for condition in conditions:
            s.afflict(who, condition)
    s.afflict("Foe", "hidden", amount=2)
    s.declare("Ana", "search")
    assert ("Foe is no longer hidden" in s.resolve().split("Last call")[0]) is found


@pytest.mark.parametrize(
    ("lost", "hidden"), [(["blinded"], False), (["blinded", "deafened"], True)]
)
def test_passive_perception_needs_sight_or_hearing(s, lost, hidden):
    for condition in lost:
        s.afflict("Foe", condition)
    s.d20(3)
    s.play("Ana", "hide")
    assert ("hidden" in s.conditions("Ana")) is hidden


@pytest.mark.parametrize("lost", [["blinded", "deafened"], ["unconscious"], ["petrified"]])
def test_with_neither_sense_it_fails_perception_checks(s, lost):
    for condition in lost:
        s.afflict("Ana", condition)
    assert s.roll("check", "perception").endswith("failure")


@pytest.mark.parametrize(
    ("kind", "condition", "keen"),
    [("eagle", "blinded", False), ("eagle", "deafened", True), ("wolf", "deafened", True)],
)
def test_a_keen_sense_that_is_lost_gives_no_advantage(field, kind, condition, keen):
    s = field.begin(kind=kind)
    s.afflict("Foe", condition)
    assert ("advantage" in s.roll("check", "perception", "Foe")) is keen


@pytest.mark.parametrize(
    ("kind", "action", "condition", "sense"),
    [
        ("mummy", "dreadful glare", "blinded", "see"),
        ("ghost", "horrifying visage", "blinded", "see"),
        ("vrock", "stunning screech", "deafened", "hear"),
        ("cloaker", "moan", "deafened", "hear"),
    ],
)
def test_a_gaze_must_be_seen_and_a_cry_heard(field, kind, action, condition, sense):
    s = field.begin(kind=kind)
    s.afflict("Ana", condition)
    s.d20(2)
    assert f"Ana cannot {sense}" in s.play("Foe", action, "Ana")
    assert s.conditions("Ana") == (condition,)


@pytest.mark.parametrize(
    ("spell", "condition"),
    [
        ("Vicious Mockery", "deafened"),
        ("Command", "deafened"),
        ("Divine Word", "deafened"),
        ("Hypnotic Pattern", "blinded"),
    ],
)
def test_a_spell_that_must_be_seen_or_heard_passes_it_by(field, spell, condition):
    s = field.begin(spells=spell)
    s.part()
    s.afflict("Foe", condition)
    assert "Foe, " not in s.play("Ana", spell, "Foe")
    assert (s.conditions("Foe"), s.wounds("Foe")) == ((condition,), 0)


def test_the_deafened_cannot_be_inspired(field):
    s = field.begin("bard")
    s.afflict("Bo", "deafened")
    assert "cannot hear" in s.refused(s.declare, "Ana", bonus="bardic inspiration on Bo")


# Charmed.


def test_the_charmed_cannot_attack_or_harm_their_charmer(field):
    s = field.begin(spells="Hold Person,Cure Wounds")
    s.afflict("Ana", "charmed")
    for action in ("slam", "shove", "hold person"):
        assert "charmed" in s.refused(s.declare, "Ana", action, "Foe")
    assert "Cure Wounds" in s.declare("Ana", "cure wounds", "Foe")


def test_a_charm_that_lands_first_stops_the_attack_that_was_ordered(s):
    s.declare("Ana", "longsword", "Foe")
    s.afflict("Ana", "charmed")
    assert "charmed by the target" in s.round()
    assert s.wounds("Foe") == 0


@pytest.mark.parametrize("charmed", [False, True])
@pytest.mark.parametrize(
    ("options", "choice", "provocation"),
    [
        ({}, "", {"action": "wait", "move": "away from Ana"}),
        ({"feats": "sentinel"}, "", {"action": "slam", "target": "Bo"}),
        ({"subclass": "battle master"}, "riposte", {"action": "fumble", "target": "Ana"}),
        ({"spells": "Hellish Rebuke"}, "hellish rebuke", {"action": "slam", "target": "Ana"}),
        ({}, "", None),
    ],
    ids=["opportunity attack", "Sentinel", "Riposte", "Hellish Rebuke", "S9"],
)
def test_the_charmed_spend_no_reaction_on_their_charmer(
    field, options, choice, provocation, charmed
):
    fumble = replace(SLAM, name="Fumble", attack_bonus=-30)
    s = field.begin(**options, foe={"actions": (SLAM, fumble), "ac": 1})
    if choice:
        s.react("Ana", choice, "always")
    if charmed:
        s.afflict("Ana", "charmed")
    s.declare("Foe", **provocation) if provocation else s.afflict("Foe", "paralyzed")
    s.round()
    assert (s.wounds("Foe") == 0) is charmed


@pytest.mark.parametrize("target", ["any", "Foe, Other"])
def test_an_attack_on_any_passes_over_the_charmer(s, target):
    s.dummy("Other", at=s.at("K5"))
    s.afflict("Ana", "charmed")
    s.play("Ana", "dart", target)
    assert (s.wounds("Foe"), s.wounds("Other")) == (0, 2)


def test_an_area_at_a_group_is_aimed_to_miss_the_charmer(field):
    s = field.begin(spells="Fireball")
    s.part()
    s.dummy("Other", at=s.at("N5"))
    s.afflict("Ana", "charmed")
    s.play("Ana", "fireball", "Foe, Other")
    assert (s.wounds("Foe"), s.wounds("Other") > 0) == (0, True)


def test_an_area_at_a_square_may_not_catch_the_charmer(on_a_map):
    s = on_a_map.begin(spells="Fireball")
    s.part()
    s.afflict("Ana", "charmed")
    assert "would catch its charmer" in s.refused(s.declare, "Ana", "fireball", "M5")


def test_a_charmed_cleric_does_not_turn_its_charmer(field):
    s = field.begin("cleric", foe={"type": "undead"})
    s.afflict("Ana", "charmed")
    s.d20(2)
    s.play("Ana", "turn undead")
    assert s.conditions("Foe") == ()


# Frightened.


@pytest.mark.parametrize(
    "order",
    [
        {"action": "slam", "target": "Foe"},
        {"action": "dash", "move": "toward Foe"},
        {"action": "dash", "move": "flee"},
    ],
)
def test_the_frightened_come_no_closer(field, order):
    s = field.begin(spells="Misty Step")
    s.part()
    s.dummy("Other", at=s.at("D5"))  # whom it would flee, toward the Foe
    s.afflict("Ana", "frightened")
    s.play("Ana", **order)
    here, there = s["Ana"].space, s["Foe"].space
    assert max(there.x - here.x, abs(there.y - here.y)) >= 6 if s.mapped else not s.are_together()


@pytest.mark.parametrize("spell", ["Misty Step", "Dimension Door"])
def test_the_frightened_teleport_no_closer(field, spell):
    s = field.begin(spells=spell)
    s.part()
    s.afflict("Ana", "frightened")
    assert "no closer" in s.refused(s.declare, "Ana", f"{spell} to {s.at('I5') or 'Foe'}")
    assert "Ana" in s.play("Ana", spell, s.at("C5"))
    assert not s.mapped or s.square("Ana") == "C5"


def test_the_frightened_swap_places_no_closer(on_a_map):
    s = on_a_map.begin()
    s.do(c.Place("Foe", "F10"))
    s.afflict("Ana", "frightened")
    s.declare("Bo", "wait", move="F5")
    s.play("Ana", "wait", move="F6")
    assert s.square("Ana") != "F6"


def test_the_turned_come_no_closer(s):
    s.part()
    s.afflict("Ana", "turned")
    s.play("Ana", "dash", move="toward Foe")
    assert not s.are_together()


def test_the_panicked_still_make_opportunity_attacks(s):
    s.afflict("Ana", "panicked")
    assert "opportunity attack" in s.play("Foe", "wait", move="away from Ana")


def test_fear_hampers_only_while_its_source_is_in_sight():
    s = Skirmish("..#..\n..#..\n..#..")
    s.hero(at="A2")
    s.dummy("Foe", at="E2")
    Melee.afflict(s, "Ana", "frightened")
    assert "disadvantage" not in s.do(c.Roll("check", "athletics", who="Ana"))


# Grappled.


@pytest.mark.parametrize("fate", ["dead", *OUT_OF_IT])
def test_a_grapple_ends_when_the_grappler_is_out_of_it(s, fate):
    s.afflict("Ana", "grappled")
    s.condition("Foe", fate)
    assert s.conditions("Ana") == ()


def test_a_grapple_ends_when_the_grappler_leaves_the_fight(s):
    s.afflict("Ana", "grappled")
    s.do(c.Remove("Foe"))
    assert s.conditions("Ana") == ()


@pytest.mark.parametrize("spell", ["Thunderwave", "Misty Step"])
def test_a_grapple_ends_when_the_two_are_parted(field, spell):
    s = field.begin(spells=spell, foe={"saves": {Ability.CON: -20}})
    s.afflict("Ana", "grappled")
    s.play("Ana", spell, "Foe" if spell == "Thunderwave" else s.at("B5"))
    assert s.conditions("Ana") == ()


# Incapacitated, and what implies it.


@pytest.mark.parametrize("condition", OUT_OF_IT)
class TestTheIncapacitated:
    def test_take_no_action_and_no_legendary_action(self, s, condition):
        s.declare("Foe", "slam", "Ana", legendary="lash", move="away from Ana")
        s.condition("Foe", condition)
        assert "Foe →" not in s.round()
        assert s.are_together()
        s.refused(s.declare, "Foe", target="Ana", legendary="lash")

    def test_make_no_opportunity_attack(self, s, condition):
        s.condition("Foe", condition)
        assert "Foe →" not in s.play("Ana", "wait", move="away from Foe")

    def test_cast_no_shield(self, field, condition):
        s = field.begin(spells="Shield", foe={"actions": (replace(SLAM, attack_bonus=1),)})
        s.react("Ana", "shield", "always")
        s.condition("Ana", condition)
        assert "Shield" not in s.play("Foe", "slam", "Ana")

    def test_lose_their_ready(self, s, condition):
        s.play("Ana", "longsword", "Foe", when="Foe attacks")
        s.condition("Ana", condition)
        s.condition("Ana", remove=condition)
        assert "goes off" not in s.play("Foe", "slam", "Bo")

    def test_do_not_parry(self, s, condition):
        s.declare("Ana", "longsword", parry=1)
        s.resolve()
        s.condition("Ana", condition)
        assert "parry" not in s.play("Foe", "slam", "Ana")

    def test_lose_concentration(self, field, condition):
        s = field.begin(spells="Bless")
        s.part()
        s.play("Ana", "bless", "Bo")
        s.condition("Ana", condition)
        assert s.conditions("Bo") == ()

    def test_give_no_sneak_attack(self, field, condition):
        s = field.begin("rogue")
        s.condition("Bo", condition)
        assert "2d6" not in s.blow("Ana", "rapier", "Foe")

    def test_have_no_fear_aura(self, field, condition):
        s = field.begin(kind="pit fiend")
        s.afflict("Foe", condition)
        assert "Fear Aura" not in s.round()

    def test_keep_a_paladins_aura_only_while_conscious_and_in_the_fight(self, field, condition):
        s = field.begin("paladin", 6)
        s.condition("Ana", condition)
        kept = condition in ("incapacitated", "paralyzed", "stunned")
        assert ("Aura of Protection" in s.roll("save", "wis", "Bo")) is kept

    def test_lose_every_contest_to_be_grappled_or_shoved(self, s, condition):
        s.condition("Ana", condition)
        s.d20(2, 19)
        s.play("Foe", "grapple", "Ana")
        assert "grappled" in s.conditions("Ana")
        s.refused(s.declare, "Ana", "escape")


# Petrified, prone, restrained and unconscious.


def test_the_petrified_resist_all_damage_and_are_proof_against_poison_and_disease(s):
    s.condition("Foe", "petrified")
    s.hp("Foe", "-11", "fire")
    s.hp("Foe", "-11", "poison")
    s.condition("Foe", "poisoned")
    assert is_immune(s.scene, s["Foe"], Effect("diseased"))
    assert (s.wounds("Foe"), s.conditions("Foe")) == (5, ("petrified",))


def test_the_prone_are_shot_at_with_disadvantage(s):
    s.part()
    s.afflict("Ana", "prone")
    assert "disadvantage: target prone" in s.blow("Foe", "dart", "Ana")


def test_the_prone_pay_half_their_speed_to_stand(s):
    s.afflict("Ana", "prone")
    s.declare("Ana", "delay", move="stand")
    s.resolve()
    assert (s.conditions("Ana"), s["Ana"].turn.feet) == ((), 15)


def test_the_prone_that_cannot_stand_crawl_at_half_speed(on_a_map):
    s = on_a_map.begin()
    s.part()
    s.declare("Ana", "delay", move="F1")
    s.resolve()
    s.afflict("Ana", "prone")
    s.play("Ana", "wait", move="A1")
    assert (s.square("Ana"), s.conditions("Ana")) == ("E1", ("prone",))


def test_without_a_map_a_crawl_covers_half_the_ground():
    s = Melee(mapped=False).begin()
    s.afflict("Ana", "prone")
    scene = s.scene
    scene.change_turn(s["Ana"].id, feet=20)  # too little is left to stand
    s.fight = scene.freeze()
    s.declare("Ana", "delay", move="away from Foe")
    s.resolve()
    assert (s.conditions("Ana"), s["Ana"].turn.travelled) == (("prone",), 5)


def test_the_restrained_have_disadvantage_on_dexterity_saves_alone(s):
    s.afflict("Ana", "restrained")
    assert ["disadvantage" in s.roll("save", each) for each in ("dex", "str")] == [True, False]


@pytest.mark.parametrize(("immunities", "after"), [((), ("prone",)), (("prone",), ())])
def test_the_unconscious_fall_prone_and_wake_so(field, immunities, after):
    s = field.begin(foe={"condition_immunities": tuple(immunities)})
    s.condition("Foe", "unconscious")
    s.condition("Foe", remove="unconscious")
    assert s.conditions("Foe") == after


# Exhaustion.


@pytest.mark.parametrize(
    ("level", "feet", "rolls_hampered", "hp"),
    [(1, 40, 1, 200), (2, 20, 1, 200), (3, 20, 3, 200), (4, 20, 3, 100), (5, 0, 3, 100)],
)
def test_each_level_of_exhaustion_adds_to_the_last(s, level, feet, rolls_hampered, hp):
    s.afflict("Ana", "longstrider")
    s.condition("Ana", f"exhaustion {level}")
    told = [s.roll("check", "athletics"), s.roll("save", "wis"), s.blow("Ana", "longsword", "Foe")]
    assert sum("disadvantage" in line for line in told) == rolls_hampered
    assert (speed(s["Ana"]), s.view("Ana").max_hp) == (feet, hp)


def test_the_sixth_level_of_exhaustion_kills(s):
    s.condition("Ana", "exhaustion 5")
    s.condition("Ana", "exhaustion")
    assert s.conditions("Ana") == ("dead",)


def test_a_long_rest_lifts_one_level_of_exhaustion(s):
    s.condition("Ana", "exhaustion 2")
    s.do(c.Rest("long"))
    assert s.conditions("Ana") == ("exhaustion 1",)
