"""W9: asking as seldom as may be, and asking everyone at once."""

from itertools import permutations, product

import pytest

from rules import views
from rules.model import Choice, Draft, Kind
from rules.model import commands as c
from tests.support.fight import GM, Skirmish, open_ground

WIZARDS = ("Ana", "Bo", "Cy")


def asked(s):
    """Whose question each open prompt is, in order."""
    names = {creature.id: creature.name for creature in s.fight.creatures}
    return [names.get(prompt.creature) for prompt in s.fight.agenda.prompts] if s.prompt else []


def question(s, who):
    return views.prompt_view(s.fight, s.player(who))


def answer(s, who, label, *blanks):
    return s.do(c.Answer(question(s, who).id, label, blanks), s.player(who))


def wizards(count, spells="Shield", ground=None, level=5, **settings):
    """Each has AC 12, and waits."""
    s = Skirmish(ground, reload=True, **settings)
    for row, name in enumerate(WIZARDS[:count], 1):
        at = f"A{row}" if ground else ""
        s.hero(name, "wizard", level, at=at, spells=spells, scores="10 14 14 16 10 10")
        s.declare(name, "wait")
    return s


def attacked(*blows, count=1, **settings):
    """Each blow is a victim and its damage, and comes from a brute of its own, who rolls 14."""
    s = wizards(count, **settings)
    for number, (victim, damage) in enumerate(blows, 1):
        s.dummy(f"Brute {number}", attack=f"Slam +0 {damage}")
        s.declare(f"Brute {number}", "slam", victim)
    s.d20(14)
    s.resolve()
    return s


def cast_at(s, spell, target="Ana", **order):
    s.add("mage", hp=200)
    s.react("Mage", "counterspell", "never")
    s.declare("Mage", spell, target, **order)
    s.resolve()
    return s


# Together.


def test_w9_several_shields_are_asked_about_in_one_stop():
    s = attacked(("Ana", 5), ("Bo", 5), ("Cy", 5), count=3)
    assert asked(s) == ["Ana", "Bo", "Cy"]
    answer(s, "Cy", "Yes")
    answer(s, "Ana", "No")
    assert asked(s) == ["Bo"]
    answer(s, "Bo", "Yes")
    assert ([s.wounds(name) for name in WIZARDS], s.fight.round) == ([5, 0, 0], 2)


def under_fire(seed):
    """Honest dice, in a fight where each answer changes how many of them are rolled."""
    s = wizards(3, seed=seed)
    for number, victim in enumerate(WIZARDS, 1):
        s.dummy(f"Brute {number}", attack="Slam +3 2d6")
        s.declare(f"Brute {number}", "slam", victim)
    s.resolve()
    return s


def test_w9_answers_in_any_order_give_the_same_round():
    seeds = [seed for seed in range(60) if len(asked(under_fire(seed))) > 1][:3]
    assert len(seeds) == 3
    for seed, labels in product(seeds, [("Yes", "No", "No"), ("No", "Yes", "No")]):
        results = set()
        for order in permutations(asked(under_fire(seed))):
            s = under_fire(seed)
            for name in order:
                answer(s, name, labels[WIZARDS.index(name)])
            story = tuple(event.text for event in s.history if event.audience.everyone)
            results.add((story, s.dice.counter, s.fight.round, s.prompt))
        assert [result[2:] for result in results] == [(2, None)]


def test_w9_looking_ahead_uses_up_no_dice():
    s = wizards(2)
    for number, victim in enumerate(("Ana", "Bo"), 1):
        s.dummy(f"Brute {number}")
        s.declare(f"Brute {number}", "slam", victim)
    s.d20(14, 19, 2)
    s.resolve()
    assert asked(s) == ["Ana"]
    answer(s, "Ana", "Yes")
    assert s.wounds("Bo") == 5


def test_w9_a_question_that_hangs_on_an_answer_waits_for_it():
    s = attacked(("Ana", 5), ("Ana", 5), ("Bo", 5), count=2)
    assert asked(s) == ["Ana", "Bo"]
    bos = question(s, "Bo").id
    answer(s, "Ana", "No")
    assert asked(s) == ["Ana", "Bo"]
    assert question(s, "Bo").id == bos


def test_w9_an_answer_given_ahead_outlasts_a_further_stop():
    s = attacked(("Ana", 5), ("Ana", 5), ("Bo", 5), count=2)
    answer(s, "Bo", "Yes")
    answer(s, "Ana", "No")
    answer(s, "Ana", "Yes")
    assert (s.wounds("Ana"), s.wounds("Bo"), s.fight.round) == (5, 0, 2)


def test_w9_no_one_hears_of_a_blow_that_an_answer_could_prevent():
    s = wizards(2, "Shield, Counterspell")
    s.react("Bo", "counterspell", "never")
    s.d20(8)
    cast_at(s, "fire bolt", "Bo")
    assert asked(s) == ["Ana"]
    answer(s, "Ana", "No")
    assert question(s, "Bo").text == "An attack roll of 14 would hit Bo. Cast Shield?"


def test_w9_counterspells_are_asked_together_and_only_one_is_paid_for():
    s = cast_at(wizards(2, "Counterspell"), "fireball")
    assert asked(s) == ["Ana", "Bo"]
    answer(s, "Bo", "Yes")
    answer(s, "Ana", "Yes")
    assert (s.wounds("Ana"), bool(s["Ana"].spent), bool(s["Bo"].spent)) == (0, True, False)


def test_w9_a_question_that_a_friend_has_settled_is_not_waited_for():
    s = cast_at(wizards(2, "Counterspell"), "fireball")
    answer(s, "Ana", "Yes")
    assert (s.prompt, s.fight.round) == (None, 2)


def test_w9_an_areas_victims_roll_their_own_saves_together():
    s = wizards(3, ground=open_ground(20), physical_dice=True, spells="")
    s.add("mage", at="P2")
    s.declare("Mage", "fireball", "Bo")
    s.faces(6, 2)
    s.resolve()
    assert asked(s) == ["Ana", "Bo", "Cy"]
    assert "does not fit" in s.refused(answer, s, "Cy", "Enter my dice", "25")
    answer(s, "Cy", "Enter my dice", "19")
    answer(s, "Bo", "Enter my dice", "2")
    answer(s, "Ana", "Enter my dice", "18")
    assert [s.wounds(name) for name in WIZARDS] == [8, 16, 8]


def test_w9_players_roll_their_own_attacks_without_waiting_for_each_other():
    s = Skirmish(physical_dice=True)
    s.dummy()
    for name in ("Ana", "Bo"):
        s.hero(name, attack=("Bow", 5, "1d8", 80))
        s.declare(name, "bow", "Dummy")
    s.declare("Dummy", "wait")
    s.resolve()
    answer(s, "Bo", "Enter my dice", "15")
    assert question(s, "Bo").text == "Bo: roll 1d8 for damage."
    answer(s, "Bo", "Enter my dice", "7")
    answer(s, "Ana", "Enter my dice", "2")
    assert (s.wounds("Dummy"), s.fight.round) == (7, 2)


def test_w9_each_reads_and_answers_only_their_own_question():
    s = attacked(("Ana", 5), ("Bo", 5), count=2)
    assert "hit Bo" not in s.heard_by("Ana")
    assert "would hit" not in s.heard_by()
    assert len(views.prompt_views(s.fight, s.player("Ana"))) == 1
    assert len(views.prompt_views(s.fight, GM)) == 2
    theirs = c.Answer(question(s, "Bo").id, "Yes")
    assert "someone else" in s.refused(s.do, theirs, s.player("Ana"))


def test_w9_a_question_asked_ahead_names_no_one_who_is_still_hidden():
    s = wizards(2)
    for name, victim in (("Brute", "Ana"), ("Lurker", "Bo")):
        s.dummy(name, hidden=name == "Lurker")
        s.declare(name, "slam", victim)
    s.d20(14)
    s.resolve()
    assert "Something unseen is attacking Bo with Slam." in question(s, "Bo").facts


def test_w9_undo_puts_every_question_afresh():
    s = attacked(("Ana", 5), ("Bo", 5), count=2)
    stale = c.Answer(question(s, "Bo").id, "Yes")
    s.hp("Ana", "-1")
    answer(s, "Bo", "No")
    s.undo()
    assert asked(s) == ["Ana", "Bo"]
    assert "taken back" in s.refused(s.do, stale)
    answer(s, "Bo", "Yes")
    answer(s, "Ana", "Yes")
    assert (s.wounds("Ana"), s.wounds("Bo")) == (0, 0)


def test_w9_an_answer_is_never_put_to_another_question():
    s = attacked(("Ana", 5), ("Bo", 5), count=2)
    answer(s, "Bo", "Yes")
    s.d20(15)
    answer(s, "Ana", "Yes")
    assert question(s, "Bo").text.startswith("An attack roll of 15")


def test_w9_going_on_anyway_gives_everyone_the_usual_answer():
    s = attacked(("Ana", 5), ("Bo", 5), count=2)
    s.resolve(anyway=True)
    assert (s.wounds("Ana"), s.wounds("Bo"), s.fight.round) == (0, 0, 2)


# What a prompt shows and offers.


def test_w9_a_prompt_shows_its_facts_and_its_cost():
    assert question(attacked(("Ana", 5)), "Ana").facts == (
        "Brute 1 is attacking Ana with Slam.",
        "Shield makes AC 12 into 17, so it would miss.",
        "Ana has 32 of 32 HP.",
        "It costs the reaction and 2 of 27 spell points.",
    )


def test_w9_not_this_round_lasts_until_the_next():
    s = attacked(("Ana", 5), ("Ana", 9))
    answer(s, "Ana", "Not this round")
    assert (s.wounds("Ana"), s.fight.round) == (14, 2)
    s.declare("Brute 1", "slam", "Ana")
    s.resolve()
    assert asked(s) == ["Ana"]


@pytest.mark.parametrize(("label", "wounds"), [("Always", 0), ("Never", 14)])
def test_w9_always_and_never_answer_and_set_the_standing_choice(label, wounds):
    s = attacked(("Ana", 5), ("Ana", 9))
    answer(s, "Ana", label)
    assert (s.wounds("Ana"), s.fight.round) == (wounds, 2)
    assert s["Ana"].choices == {"knows shield": Choice(label.lower())}


def test_w9_an_answer_stands_though_the_standing_choice_has_changed():
    s = attacked(("Ana", 5))
    s.react("Ana", "shield", "never")
    answer(s, "Ana", "Yes")
    assert s.wounds("Ana") == 0


@pytest.mark.parametrize(("save", "asked_to_roll"), [(19, False), (2, True)])
def test_w9_no_one_is_asked_for_damage_that_a_save_has_stopped(save, asked_to_roll):
    s = Skirmish(physical_dice=True)
    s.hero("Ana", "cleric")
    s.dummy()
    s.declare("Ana", "sacred flame", "Dummy")
    s.d20(save)
    s.resolve()
    assert bool(s.prompt) == asked_to_roll


@pytest.mark.parametrize(("damage", "offered"), [(0, False), (5, True)])
def test_w9_no_one_is_asked_to_soften_a_blow_that_does_nothing(damage, offered):
    s = Skirmish()
    s.hero("Ana", "rogue", 5)
    s.react("Ana", "uncanny dodge", "ask")
    s.dummy(attack=f"Slam +20 {damage}")
    s.declare("Dummy", "slam", "Ana")
    s.d20(10)
    s.resolve()
    assert bool(s.prompt) == offered


# The quick pace.


@pytest.mark.parametrize(
    ("quick", "first", "second", "again"),
    [
        (True, 5, 5, False),
        (True, 5, 3, False),
        (True, 5, 9, True),
        (True, 16, 16, True),  # the second would drop her
        (False, 5, 3, True),
    ],
)
def test_w9_a_declined_reaction_is_asked_again_only_for_a_worse_threat(quick, first, second, again):
    s = attacked(("Ana", first), ("Ana", second), quick_pace=quick)
    answer(s, "Ana", "No")
    assert bool(s.prompt) == again


@pytest.mark.parametrize(
    ("quick", "spell", "offered"),
    [(True, "fire bolt", False), (True, "magic missile", True), (False, "fire bolt", True)],
)
def test_w9_counterspell_is_never_offered_for_a_cantrip(quick, spell, offered):
    s = cast_at(wizards(1, "Counterspell", quick_pace=quick), spell)
    assert bool(s.prompt) == offered


@pytest.mark.parametrize(
    ("quick", "filled_in", "told_to_ask", "asks"),
    [
        (True, True, False, False),
        (True, True, True, True),
        (True, False, False, True),
        (False, True, False, True),
    ],
)
def test_w9_a_monster_left_to_the_bot_reacts_unasked(quick, filled_in, told_to_ask, asks):
    s = Skirmish(quick_pace=quick)
    s.hero("Ana", "cleric", 5, hp=500)
    s.add("mage", hp=200)
    if told_to_ask:
        s.react("Mage", "counterspell", "ask")
    s.do(c.FillIn() if filled_in else c.Declare(Draft("dodge"), "Mage"))
    s.declare("Ana", "bless", "Ana")
    s.resolve()
    assert (bool(s.prompt), "countered" in s.text) == (asks, not asks)


def test_w9_a_bonus_spell_that_came_to_nothing_does_not_hold_the_round_open():
    s = Skirmish(quick_pace=True)
    s.hero("Ana", "cleric", 5)
    s.dummy(count=2)
    s.declare("Ana", "dodge", bonus="spiritual weapon on Dummy 1")
    s.hp("Dummy 1", "-200")
    s.declare("Dummy 2", "wait")
    s.resolve()
    assert s.fight.round == 2


# Under a deadline.


def test_w9_when_time_is_up_a_prompt_takes_the_usual_answer():
    s = attacked(("Ana", 5), ("Bo", 5), count=2)
    answer(s, "Ana", "No")
    s.do(c.TimeUp())
    assert (s.wounds("Ana"), s.wounds("Bo"), s.fight.round) == (5, 0, 2)
    assert "usual answer, “Yes”" in s.heard_by("Bo")
    assert "usual answer" not in s.heard_by("Ana")


def test_w9_whoever_let_the_time_pass_is_not_waited_for_again():
    s = Skirmish(physical_dice=True)
    s.hero("Ana", level=5, attack=("Bow", 20, "1d8", 80))
    s.dummy()
    s.declare("Ana", "bow", "Dummy")
    s.declare("Dummy", "wait")
    s.resolve()
    s.do(c.TimeUp())
    assert (s.fight.round, s.prompt) == (2, None)


def noted(note, **order):
    """Ana's note comes up while the brute is still crossing the field to her."""
    s = Skirmish(open_ground())
    s.hero("Ana", at="A1")
    s.dummy("Brute", at="F1")
    s.dummy("Bystander", at="L8")
    s.declare("Ana", note=note, **order)
    s.declare("Brute", "slam", "Ana")
    s.declare("Bystander", "wait")
    s.do(c.Resolve(unattended=True))
    return s


@pytest.mark.parametrize("note", ["I shout for help", "I glare at the bystander"])
def test_w9_a_ruling_that_cannot_affect_the_round_is_left_as_a_note(note):
    s = noted(note)
    assert (s.fight.round, s.prompt) == (2, None)
    assert [note in event.text for event in s.events if event.kind is Kind.NOTICE] == [True]
    assert note not in s.heard_by()


@pytest.mark.parametrize(
    "order", [{"note": "I trip the brute"}, {"note": "I throw sand", "target": "Brute"}]
)
def test_w9_a_ruling_that_can_affect_the_round_waits_for_one_deadline(order):
    s = noted(**order)
    assert order["note"] in s.prompt.text
    s.do(c.TimeUp())
    assert (s.fight.round, s.prompt) == (2, None)
    assert [order["note"] in e.text for e in s.events if e.kind is Kind.NOTICE] == [True]
