import pytest

from rules.content import read_action
from rules.content.prose.actions import read_variants
from rules.content.prose.headings import read_heading
from rules.grid import Shape
from rules.model import Ability, Area, Damage, Effect, Only, Payload, Recharge, Save, Size, Until

SWING = "Melee Weapon Attack: +4 to hit, reach 5 ft., one target. Hit: 5 (1d6 + 2) slashing damage"
CUT = Payload(damage=(Damage("1d6+2", "slashing"),))
KNOWN = [
    read_action("Tail", SWING),
    read_action("Claws", SWING),
    read_action("Tail Spike", SWING.replace("Melee", "Ranged").replace("reach 5", "range 30/90")),
]


def after_a_hit(words):
    return read_action("Cut", SWING + words).payloads


@pytest.mark.parametrize(
    "text",
    [
        SWING,
        "Melee Weapon Attack:+ 4 to hit, reach 5ft ., one target. Hit: 5 (ld6+2) slashing damage.",
        "Melee Attack Roll: +4, reach 5 ft. Hit: 5 (1d6 + 2) Slashing damage.",
        "MELEE WEAPON ATTACK: +4 TO HIT, REACH 5 FEET. HIT: 1D6+2 SLASHING DAMAGE",
        "Melee Weapon Attack: +4 to hit, reach 5 ft., one target. 1d6 + 2 slashing damage.",
    ],
)
def test_an_attack_however_it_is_set(text):
    action = read_action("Cut", text)
    assert (action.attack_bonus, action.reach, action.payloads) == (4, 5, (CUT,))


def test_a_typographic_minus():
    action = read_action("Nip", SWING.replace("+", "−"))
    assert (action.attack_bonus, action.payloads[0].damage[0].dice) == (-4, "1d6-2")


@pytest.mark.parametrize(
    "words",
    [
        ". If the target is a Large or smaller creature, it is grappled (escape DC 13).",
        ". The target is grappled (escape DC 13) if it is a Large or smaller creature.",
        ". If the target is a Large or smaller creature, it has the Grappled condition "
        "(escape DC 13).",
    ],
)
def test_a_size_limit_bears_on_the_rider_alone(words):
    grapple = Payload(effects=(Effect("grappled", escape_dc=13),), only=Only(Size.LARGE))
    assert after_a_hit(words) == (CUT, grapple)


def test_a_condition_with_a_duration_a_repeated_save_and_another_tied_to_it():
    _, rider = after_a_hit(
        ", and the target must succeed on a DC 12 Constitution saving throw or be poisoned for 2 "
        "minutes. While poisoned in this way, the target is blinded. The target can repeat the "
        "saving throw at the end of each of its turns, ending the effect on itself on a success."
    )
    poisoned = Effect("poisoned", lasts=20, repeat_save=Save(Ability.CON, 12))
    assert rider.effects == (poisoned, Effect("blinded", tied_to="poisoned"))


@pytest.mark.parametrize(
    "text",
    [
        "It spits sparks in a 30-foot line that is 10 feet wide. Each creature in that line must "
        "make a DC 13 Dexterity saving throw, taking 7 (2d6) fire damage on a failed save, or half "
        "as much damage on a successful one.",
        "Dexterity Saving Throw: DC 13, each creature in a 30-foot-long, 10-foot-wide Line. "
        "Failure: 7 (2d6) Fire damage. Success: Half damage.",
    ],
)
def test_an_area_in_either_editions_words(text):
    action = read_action("Sparks", text)
    assert action.area == Area(Shape.LINE, 30, 10)
    burn = Payload(damage=(Damage("2d6", "fire"),), save=Save(Ability.DEX, 13, half=True))
    assert action.payloads == (burn,)


def test_a_sphere_at_a_point_has_a_range():
    action = read_action(
        "Hail",
        "Constitution Saving Throw: DC 15, each creature in a 20-foot-radius Sphere centered on a "
        "point the hag can see within 90 feet. Failure: The target has the Blinded condition until "
        "the end of its next turn.",
    )
    assert (action.area, action.range) == (Area(Shape.SPHERE, 20), 90)
    assert action.payloads[0].effects == (Effect("blinded", lasts=Until.ITS_TURN_ENDS),)


@pytest.mark.parametrize(
    ("words", "ruling"),
    [
        (". The target sneezes.", "The target sneezes."),
        (", and the target is stunned if it is wet.", "…and the target is stunned if it is wet."),
        (" plus 3 (1d6) fire damage at night.", "…plus 3 (1d6) fire damage at night."),
        (", or 9 (2d8) slashing damage on ice.", "…or 9 (2d8) slashing damage on ice."),
        (". On a full moon, the target is blinded.", "On a full moon, the target is blinded."),
    ],
)
def test_what_is_not_understood_goes_to_the_gm_and_is_not_applied(words, ruling):
    assert after_a_hit(words) == (CUT, Payload(ruling=ruling))


def test_an_unknown_result_of_a_save_goes_to_the_gm_only_on_a_failure():
    words = ", and the target must succeed on a DC 11 Wisdom saving throw or dance. It is prone."
    assert after_a_hit(words)[1] == Payload(
        save=Save(Ability.WIS, 11), ruling="…dance. It is prone."
    )


@pytest.mark.parametrize(
    "text",
    [
        "It whistles a tune.",
        "Any creature that starts its turn within 10 feet of it must succeed on a DC 9 Wisdom "
        "saving throw or be stunned.",
        "Someone must succeed on a DC 9 Wisdom saving throw or be stunned.",
    ],
)
def test_an_action_that_cannot_be_aimed_is_only_text(text):
    action = read_action("Whistle", text)
    assert (action.is_automatic, action.text) == (False, text)


def test_dice_past_the_limits_go_to_the_gm():
    action = read_action("Cut", SWING.replace("1d6", "99999d6"))
    assert [(payload.damage, "99999d6" in payload.ruling) for payload in action.payloads] == [
        ((), True)
    ]


def test_a_choice_of_damage_is_a_variant():
    text = f"{SWING}, or 6 (1d8 + 2) damage if used with two hands, plus 2 (1d4) cold damage."
    (payload,) = read_variants("Cut", text)["two hands"].payloads
    assert payload.damage == (Damage("1d8+2", "slashing"), Damage("1d4", "cold"))


@pytest.mark.parametrize(
    ("text", "routines"),
    [
        ("It makes two claw attacks.", ["Claws Claws"]),
        ("It makes three attacks: one with its tail and two with its claws.", ["Tail Claws Claws"]),
        ("It makes two Tail Spike attacks.", ["Tail Spike Tail Spike"]),
        ("It makes two ranged attacks or one tail attack.", ["Tail Spike Tail Spike", "Tail"]),
        (
            "It makes two attacks, using Claws or Tail in any combination.",
            ["Claws Claws", "Tail Tail", "Claws Tail"],
        ),
        (
            "It makes two Claws attacks. It can replace one attack with a use of Tail.",
            ["Claws Claws", "Tail Claws"],
        ),
        ("It makes two horn attacks.", []),
    ],
)
def test_multiattack(text, routines):
    assert list(map(" ".join, read_action("Multiattack", text, KNOWN).routines)) == routines


@pytest.mark.parametrize(
    ("title", "most", "recharge", "roll"),
    [
        ("Roar (Recharge 5–6)", 1, Recharge.ROLL, 5),
        ("Roar (Recharge on (Recharge 4-6))", 1, Recharge.ROLL, 4),
        ("Roar (3/Day)", 3, Recharge.LONG_REST, 6),
        ("Roar (Recharges after a Short or Long Rest)", 1, Recharge.SHORT_REST, 6),
    ],
)
def test_limited_uses(title, most, recharge, roll):
    found = read_heading(title).resource
    assert (found.name, found.most, found.recharge, found.roll) == ("Roar", most, recharge, roll)


def test_a_summoning_gives_each_choice_its_number_and_chance():
    text = "The imp has a 40 percent chance of summoning 1d3 dretches, two imps, or one quasit."
    calls = [(s.creature, s.count, s.chance) for s in read_action("Call", text).summons]
    assert calls == [("Dretch", "1d3", 40), ("Imp", "2", 40), ("Quasit", "1", 40)]


@pytest.mark.parametrize(
    "text",
    [
        "The witch magically calls 1d4 bog sprites.",
        "The witch magically calls 99d99 wolves.",
        "The witch magically calls two wolves. They burst into flame when she whistles.",
        "The witch polymorphs into a Tiny toad, or back into her true form. She oozes venom.",
        "A 10-foot radius of fog extends from the witch. It lasts for 1 minute. Iron melts in it.",
    ],
)
def test_a_special_move_that_is_not_read_whole_goes_to_the_gm(text):
    assert not read_action("Trick", text).is_automatic


def test_an_exception_that_no_sheet_shows_is_told_to_the_gm():
    words = ". If it is a creature other than an elf, it must make a DC 9 Wisdom save or be prone."
    assert "spares any elf" in after_a_hit(words)[1].note
