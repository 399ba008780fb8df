"""Each kind of modifier, and the actions and counters that an entry gives, from a GM's pack."""

import pytest

from rules.model import commands as c
from rules.packs.predicates import Other, When
from rules.primitives import occasions
from tests.support.fight import open_ground

ZAP = (
    'actions = { name = "Zap", range = 30, save = "dex", dc = 12, half = true, damage = "8 fire" }'
)


def exchange(fight):
    """Ana and the Dummy strike each other."""
    fight.declare("Ana", "slam", "Dummy")
    fight.declare("Dummy", "slam", "Ana")
    return fight.round()


def test_every_predicate_of_the_format_is_played():
    assert {*When.model_fields, *Other.model_fields} == {
        *("this_item", "me", "other", "target"),
        *occasions._NOW,
        *occasions._ABOUT,
    }


@pytest.mark.parametrize(
    ("modifier", "dealt", "taken"),
    [
        ('on = "ac", add = 6', 5, 0),
        ('on = "ac", floor = 16', 5, 0),
        ('on = "attack", add = -6', 0, 5),
        ('on = "attack", grant = "failure"', 0, 5),
        ('on = "attacked", add = -6', 5, 0),
        ('on = "damage", add = "proficiency"', 7, 5),
        ('on = "damage", times = 2', 10, 5),
        ('on = "damage", add = 4, when.other.type = "undead"', 5, 5),
        ('on = "damage", add = 4, when.other.type = ["undead", "humanoid"]', 9, 5),
        ('on = "damage", add = 4, when = [{ spell = true }, { melee = true }]', 9, 5),
        ('on = "damage", add = 4, unless.first_round = true', 5, 5),
        ('on = "hits on it", add = 4', 5, 9),
        ('on = "damage taken", grant = "resistance"', 5, 2),
        ('on = "damage taken", grant = "vulnerability"', 5, 10),
        ('on = "damage taken", grant = "immunity", of = "fire"', 5, 5),
        ('on = "damage taken", add = -3', 5, 2),
    ],
)
def test_a_modifier_changes_the_blows(bout, modifier, dealt, taken):
    fight = bout(f"modifiers = {{ {modifier} }}")
    exchange(fight)
    assert (fight.wounds("Dummy"), fight.wounds("Ana")) == (dealt, taken)


def test_the_story_names_what_gave_an_edge(bout):
    story = exchange(bout('modifiers = [{ on = "attack", grant = "advantage" }]'))
    assert story.count("advantage: Knack") == 1


def test_no_advantage_holds_whichever_entry_comes_first(bout):
    fight = bout('modifiers = { on = "attacked", grant = "no advantage" }')
    fight.condition("Ana", "restrained")
    assert "Dummy → Ana: 15 + 0 = 15, hit" in exchange(fight)


def test_priority_outranks_the_order_of_keys(bout):
    first = '[feature.zeal]\npriority = 1\ntriggers = { on = "hits", tell = "is first" }'
    fight = bout('implies = "zeal"\ntriggers = { on = "hits", tell = "is second" }', first)
    story = exchange(fight)
    assert story.index("is first") < story.index("is second")


@pytest.mark.parametrize(("square", "wounds"), [("A2", 5), ("A8", 0)])
def test_an_aura_serves_allies_who_are_near(bout, square, wounds):
    fight = bout('modifiers = { on = "attack", add = 3, aura = 10 }', ground=open_ground())
    fight.dummy("Post", at=square.replace("A", "B"))
    fight.do(c.Place("Bo", square))
    fight.d20(7)
    fight.declare("Bo", "slam", "Post")
    fight.round()
    assert fight.wounds("Post") == wounds


def test_it_is_immune_to_a_condition(bout):
    fight = bout('modifiers = { on = "condition", grant = "immunity", of = "poisoned" }')
    fight.condition("party", "poisoned")
    assert (fight.conditions("Ana"), fight.conditions("Bo")) == ((), ("poisoned",))


def test_a_ban_gives_its_reason(bout):
    fight = bout('modifiers = { on = "action", grant = "forbidden", when.weapon = true }')
    assert "Knack prevents it" in fight.refused(fight.declare, "Ana", "slam", "Dummy")


@pytest.mark.parametrize(("more", "wounds"), [("", 4), ('{ on = "forced save", add = -4 }', 8)])
def test_an_action_forces_a_save(bout, more, wounds):
    fight = bout(f"{ZAP}\nmodifiers = [{more}]")
    fight.declare("Ana", "zap", "Dummy")
    fight.round()
    assert fight.wounds("Dummy") == wounds


def test_an_action_draws_on_its_entrys_uses(bout):
    fight = bout(f"uses.count = 1\n{ZAP}")
    fight.declare("Ana", "zap", "Dummy")
    fight.round()
    assert "Ana has 0" in fight.refused(fight.declare, "Ana", "zap", "Dummy")


def test_an_action_can_land_on_its_user_too(bout):
    fight = bout(
        'actions = { range = "touch", attack = true, to_hit = 0, damage = "6 necrotic", '
        'drains = 0.5, also = { to = "self", temp_hp = 4 } }'
    )
    fight.hp("Ana", "-10")
    fight.declare("Ana", "knack", "Dummy")
    fight.round()
    assert (fight.wounds("Dummy"), fight.wounds("Ana"), fight["Ana"].temp_hp) == (6, 7, 4)


def test_an_action_that_is_only_words_goes_to_the_gm(bout):
    fight = bout('actions = { cost = "bonus action", ruling = "The candles go out." }')
    fight.declare("Ana", "wait", bonus="knack")
    fight.round()
    assert "The candles go out." in fight.prompt.text


def test_a_condition_reads_the_amount_that_it_was_given_and_is_spent(bout):
    fight = bout(
        'actions = { cost = "bonus action", effects = { id = "keen", amount = "proficiency" } }',
        '[condition.keen]\nmodifiers = { on = "damage", add = "amount", spent = true }',
    )
    fight.declare("Ana", "wait", bonus="knack")
    fight.round()
    exchange(fight)
    exchange(fight)
    assert (fight.wounds("Dummy"), fight.conditions("Ana")) == (12, ())


def test_a_ruling_on_a_teleport_to_a_square_is_asked(bout):
    knack = 'actions = { teleports = true, aim = "square", range = 30, ruling = "Frost spreads." }'
    fight = bout(knack, ground=open_ground())
    fight.declare("Ana", "knack", "D4")
    fight.round()
    assert (fight.square("Ana"), "Frost spreads." in fight.prompt.text) == ("D4", True)
