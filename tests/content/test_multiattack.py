"""A Multiattack has its own stated count, or it goes to the GM."""

import re

import pytest

from rules.content import StatBlock, monster, monster_names, sheet_from
from rules.content.prose.words import COUNT, count_of
from rules.model import Trait

MELEE = "Melee Weapon Attack: +4 to hit, reach 5 ft., one target. Hit: 5 (1d6 + 2) cold damage."
RANGED = "Ranged Weapon Attack: +4 to hit, range 30/120 ft., one target. Hit: 2 cold damage."
SAVE = "One creature within 30 feet must succeed on a DC 12 Wisdom saving throw or be frightened."
ACTIONS = (
    Trait("Bite", MELEE),
    Trait("Claw", MELEE),
    Trait("Sling", RANGED),
    Trait("Dread Howl", SAVE),
    Trait("Venom Jet (Recharge 5-6)", RANGED),
)


def sheet_with(text):
    return sheet_from(
        StatBlock("A", (10,) * 6, 9, 9, actions=(Trait("Multiattack", text), *ACTIONS))
    )


def initials(action):
    return {"".join(sorted(step[0] for step in routine)) for routine in action.routines}


ANY_TWO = "BB BC BS CC CS SS"
READ = {
    "The beast makes two attacks, using Bite and Sling in any combination.": "BB BS SS",
    "The beast makes two attacks, using Bite, Claw, or Sling in any combination.": ANY_TWO,
    "The beast makes two attacks, choosing from bite, claw, or sling attacks.": ANY_TWO,
    "The beast makes two melee attacks, using any combination of bite and claw.": "BB BC CC",
    "The beast makes any combination of two attacks with its bite and claws.": "BB BC CC",
    "The beast makes two Bite, Claw, or Sling attacks.": ANY_TWO,
    "The beast makes two attacks, either with its bite or its claws.": "BB BC CC",
    "The beast attacks twice.": ANY_TWO,
    "The beast makes 2 melee or ranged attacks.": ANY_TWO,
    "The beast makes two melee attacks or three ranged attacks.": "BB BC CC SSS",
    "The beast makes two attacks with its bite and claws.": "BC",
    "The beast makes two attacks, one with its bite and one with its claws.": "BC",
    "The beast makes three attacks; one bite and two claws.": "BCC",
    "The beast makes three attacks: one with its bite and two with its claws or sling.": (
        "BCC BCS BSS"
    ),
    "It makes three attacks: one with its bite and two with its claws or two with its sling.": (
        "BCC BSS"
    ),
    "It makes two attacks: two with its sling or one with its bite and one with a claw.": "SS BC",
    "It makes three attacks: one with its bite and two with its claws, or two ranged attacks.": (
        "BCC SS"
    ),
    "It makes one Bite attack and two Claw attacks, or it makes two Sling attacks.": "BCC SS",
    "The beast makes two Bite attacks, three Claw attacks, or one Sling attack.": "BB CCC S",
    "The beast makes two Claw attacks or Venom Jet.": "CC V",
    "The beast attacks once with its bite and twice with its claws.": "BCC",
    "The beast makes two claw attacks. Alternatively, it makes three sling attacks.": "CC SSS",
    "The beast makes two claw attacks. It can make one sling attack instead.": "CC S",
    "The beast makes two claw attacks. It can also make a bite attack.": "BCC CC",
    "The beast can use its Dread Howl. It then makes two claw attacks.": "CCD",
    "The beast uses its howl and then makes two claw attacks or two sling attacks.": "CCD DSS",
    "The beast makes two Claw attacks and uses Dread Howl or Venom Jet if available.": "CCD CCV",
    "The beast makes two claw attacks, one of which can be replaced with its bite attack.": "CC BC",
    "It makes three claw attacks, two of which can be replaced by bite attacks.": "CCC BCC BBC",
    "It makes two claw attacks. It can replace any of them with sling attacks.": "CC CS SS",
    "It makes three claw attacks. It can replace two of them with two bite attacks.": "CCC BBC",
    "The beast makes two claw attacks, each of which it can replace with a bite.": "CC BC BB",
    "The beast makes two claw attacks and can replace one of them with a bite.": "CC BC",
    "The beast makes two Claw attacks. It can replace one attack with a use of Venom Jet.": "CC CV",
    "The beast makes two Claw attacks. It can replace any attack with a Bite attack.": "CC BC BB",
    "The beast makes three Claw attacks. It can replace two attacks with a Bite.": "CCC BC",
    "The beast makes three Claw attacks. It can replace up to two with a Bite.": "CCC BCC BBC",
    "The beast makes two Claw attacks. It can replace both with a Bite attack.": "CC B",
    "It makes a bite and a claw attack. It can make two sling attacks in place of its bite.": (
        "BC CSS"
    ),
    "It makes a bite and two claw attacks. In place of its claw attacks, it can use its sling.": (
        "BCC BS"
    ),
    "It uses Dread Howl and makes one Claw attack. It can replace one attack with a Bite.": "CD BD",
    "The beast makes two claw attacks. It can substitute a bite for one claw attack.": "CC BC",
    "The beast makes two melee attacks, only one of which can be a bite.": "BC CC",
    "The beast makes two melee attacks, no more than one of which can be with its bite.": "BC CC",
    "The beast makes two melee attacks, neither of which can be a bite.": "CC",
    "The beast makes two melee attacks, but can use its bite only once.": "BC CC",
    "The beast makes two melee attacks. Only one of these attacks can be a bite.": "BC CC",
    "The beast makes two attacks, each with a different weapon.": "BC BS CS",
    "The claw beast makes two claw attacks.": "CC",
    "The two-headed beast makes three claw attacks.": "CCC",
    "Old Mab makes two claw attacks, or she makes one bite attack.": "CC B",
    "The beast makes three attacks (one bite, two claws).": "BCC",
    "The beast makes two attacks chosen from bite, claw and sling.": ANY_TWO,
    "The beast makes two attacks, each of which can be a bite or a claw.": "BB BC CC",
    "The beast makes two claw attacks, one of which can be a bite.": "BC CC",
    "The beast makes two melee attacks, one of which can be a bite.": "BC CC",
    "The beast makes two melee attacks, and only one can be a bite.": "BC CC",
    "The beast makes two claw attacks; it can replace one or both with a bite.": "BB BC CC",
    "The beast takes two (2) claw attacks each round.": "CC",
    "Two Claws and one Bite.": "BCC",
}


@pytest.mark.parametrize("text", READ)
def test_each_wording_gives_its_own_count(text):
    multiattack = sheet_with(text).actions[0]
    assert initials(multiattack) == set(READ[text].split())
    assert not multiattack.needs_ruling


@pytest.mark.parametrize(
    "text",
    [
        "The beast makes two attacks: one with its bite and two with its claws.",
        "The beast makes four attacks: one with its bite and two with its claws.",
        "The beast makes three attacks: one with its horn and two with its claws.",
        "The beast makes three attacks with its bite and claws.",
        "The beast makes two bite and claw attacks.",
        "The beast attacks twice with its claws and bite.",
        "The beast makes as many bite attacks as it has heads.",
        "The beast makes a number of claw attacks equal to half its level.",
        "The beast makes 1d4 claw attacks.",
        "The beast makes a bite attack against each creature in reach.",
        "The beast makes two claw attacks, or three if it is bloodied.",
        "The beast makes two attacks, one of which must be a bite.",
        "The beast makes two attacks, only one of which can be a sting.",
        "The beast makes one bite attack and two claw attacks or four sling attacks.",
        "The beast makes twenty claw attacks.",
        "The beast makes two claw attacks then either bites or uses Dread Howl.",
        "The beast makes two claw attacks (three if bloodied).",
        "Each ally makes one claw attack.",
    ],
)
def test_an_uncertain_count_makes_no_attack_and_asks_the_gm(text):
    multiattack = sheet_with(text).actions[0]
    assert (multiattack.routines, multiattack.needs_ruling) == ((), True)


@pytest.mark.parametrize(
    "more",
    [
        "If it is grappling a creature, it can also make a bite attack.",
        "It can make three sling attacks.",
        "Its mount then makes one bite attack.",
        "It can make a bite attack as a bonus action.",
        "If both hit a creature within 5 feet, it must make a DC 12 Strength saving throw.",
    ],
)
def test_an_uncertain_sentence_adds_no_attack_and_is_put_to_the_gm(more):
    multiattack = sheet_with(f"The beast makes two claw attacks. {more}").actions[0]
    assert initials(multiattack) == {"CC"}
    assert [payload.ruling for payload in multiattack.payloads] == [more]


@pytest.mark.parametrize(
    "swap",
    [
        "It can replace one attack with a sting.",
        "It can replace one attack with a bite and one with a sling attack.",
    ],
)
def test_an_uncertain_swap_adds_no_attack_and_is_told_to_the_gm(swap):
    multiattack = sheet_with(f"The beast makes two claw attacks. {swap}").actions[0]
    assert initials(multiattack) == {"CC"}
    assert [(payload.ruling, payload.note) for payload in multiattack.payloads] == [("", swap)]


def test_a_spell_in_place_of_an_attack_is_an_extra_action():
    option = (
        "It can replace one attack with a use of (A) Dread Howl or (B) Spellcasting to cast Web."
    )
    sheet = sheet_with(f"The beast makes two Claw attacks. {option}")
    assert (initials(sheet.actions[0]), sheet.actions[0].needs_ruling) == ({"CC", "CD"}, False)
    assert sheet.features == ("spell in multiattack",)


def test_no_monster_of_the_srd_attacks_more_often_than_it_states():
    checked = 0
    for sheet in map(monster, monster_names()):
        attacks = {action.name for action in sheet.actions if action.attack_bonus is not None}
        for action in sheet.actions:
            totals = re.findall(
                rf"makes ({COUNT}) (?:melee |ranged )?attacks(?=[:.]|$)", action.text
            )
            if action.routines and totals:
                most = max(sum(step in attacks for step in r) for r in action.routines)
                assert 0 < most <= max(map(count_of, totals)), sheet.name
                checked += 1
    assert checked == 90


@pytest.mark.parametrize(
    ("more", "hits", "attacks", "then"),
    [
        ("If both claw attacks hit one creature, it is knocked prone.", 2, ("Claw",), ""),
        ("If all attacks hit the same target, it can also make a bite attack.", 3, (), "Bite"),
        ("If it hits a creature with two attacks, it uses Dread Howl on it.", 2, (), "Dread Howl"),
    ],
)
def test_what_follows_several_hits_is_read(more, hits, attacks, then):
    action = sheet_with(f"The beast makes one bite attack and two claw attacks. {more}").actions[0]
    combo = action.combo
    assert (combo.hits, combo.attacks, combo.then, action.needs_ruling) == (
        hits,
        attacks,
        then,
        False,
    )


def test_both_of_three_attacks_is_not_guessed_at():
    text = "The beast makes three claw attacks. If both attacks hit, the target is knocked prone."
    action = sheet_with(text).actions[0]
    assert (action.combo, action.needs_ruling) == (None, True)


def test_an_unread_consequence_waits_for_the_hits():
    text = "The beast makes two claw attacks. If both attacks hit, the target forgets its name."
    action = sheet_with(text).actions[0]
    assert (action.payloads, action.needs_ruling) == ((), True)
    assert "forgets its name" in action.combo.payloads[0].ruling
