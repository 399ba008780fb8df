from pathlib import Path

from benchmarks.monster_actions import foes, rulings, table
from tests.support.monsters import it_is_struck, it_uses


def test_a_vanished_monster_shows_itself_by_attacking(duel):
    fight = duel("imp")
    it_uses(fight, "invisibility", target="")
    assert "invisible" in fight.conditions("It")
    assert "advantage: unseen" in it_uses(fight, "sting")
    assert "invisible" not in fight.conditions("It")


def test_damage_can_break_its_concentration_on_staying_unseen(duel):
    fight = duel("duergar")
    it_uses(fight, "invisibility", target="")
    it_is_struck(fight, 19, 19, 2)
    assert "invisible" not in fight.conditions("It")


def test_an_enlarged_duergar_hits_harder(duel):
    fight = duel("duergar")
    assert "1d8" in it_uses(fight, "war pick")
    it_uses(fight, "enlarge", target="")
    assert "2d8" in it_uses(fight, "war pick")


def test_leadership_helps_allies_until_the_leader_falls(duel):
    fight = duel("knight")
    fight.add("guard", at="B2")
    it_uses(fight, "leadership", target="")
    fight.declare("Guard", "spear", "Dummy")
    assert "Leadership" in fight.round()
    fight.condition("It", add="stunned")
    fight.declare("Guard", "spear", "Dummy")
    assert "Leadership" not in fight.round()


def test_a_healing_touch_also_cures(duel):
    fight = duel("deva")
    fight.dummy("Friend", at="C2")
    fight.hp("Friend", "-50")
    fight.condition("Friend", add="blinded")
    it_uses(fight, "healing touch", target="Friend")
    assert (fight.wounds("Friend") < 50, fight.conditions("Friend")) == (True, ())


def test_a_shimmering_shield_raises_ac(duel):
    fight = duel("unicorn")
    fight.declare("It", "wait", legendary="shimmering shield on It")
    fight.resolve()
    assert fight.view("It").ac == 14


def test_negative_energy_stops_healing_all_around(duel):
    fight = duel("mummy lord", dummy_at="K3")
    fight.declare("It", "wait", legendary="channel negative energy")
    fight.resolve()
    assert "cannot regain" in fight.hp("Dummy", "+5")


def test_a_teleport_provokes_nothing(duel):
    fight = duel("marilith")
    assert "opportunity" not in it_uses(fight, "teleport", target="M7")
    assert fight.square("It") == "M7"


def test_a_legendary_move_is_spent_in_the_next_wave(duel):
    fight = duel("vampire")
    fight.declare("It", "wait", legendary="move")
    fight.declare("Dummy", "wait")
    fight.resolve()
    fight.declare("It", move="O3")
    assert "opportunity" not in fight.resolve()
    assert fight.square("It") == "O3"


def test_a_wing_attack_adds_half_a_flight(duel):
    fight = duel("adult red dragon")
    fight.declare("It", "wait", legendary="wing attack")
    assert "against Wing Attack" in fight.resolve()
    assert fight["It"].turn.feet == -40


def test_a_legendary_spell_is_ordered_by_its_own_name(duel):
    fight = duel("lich")
    assert "spell's own name" in fight.refused(fight.declare, "It", "wait", legendary="cantrip")


def test_an_action_left_to_the_gm_reaches_as_far_as_its_text_says(duel):
    fight = duel("rust monster")
    it_uses(fight, "antennae")
    assert "ferrous" in fight.prompt.text


def test_the_manuals_count_is_current():
    manual = Path(__file__).parents[2] / "docs" / "monsters.md"
    assert table() in manual.read_text(encoding="utf-8")


def test_no_monster_of_cr_1_and_up_can_stop_a_round_but_by_a_spell():
    assert {sheet.name: asks for sheet in foes() if (asks := rulings(sheet))} == {}
