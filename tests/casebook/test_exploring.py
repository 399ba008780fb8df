"""Between the fights on a map: walking, time, dormant monsters, contact and W6."""

import pytest

from rules import forecast, views
from rules.grid import distance
from rules.model import Actor
from rules.model import commands as c
from rules.rounds.exploring import trips
from rules.rounds.exploring.trips import Trip
from rules.views.types import Phase, Status
from tests.support.fight import GM, Skirmish

HALLS = """
######################
#....#########.......#
#....+.......+.......#
#....#####.###.......#
##########.###########
########.....#########
########.....#########
######################
"""


def party(ground=HALLS, **options):
    fight = Skirmish(ground, reload=True, **options)
    fight.hero("Ana", at="C3")
    fight.hero("Bo", "rogue", at="B3")
    return fight


def exploring(*monsters, **options):
    fight = party(**options)
    for kind, at, *hidden in monsters:
        fight.add(kind, at=at, hidden=bool(hidden))
    fight.do(c.Explore())
    return fight


def phase(fight):
    return views.fight_view(fight.fight, None).phase


def has_seen(fight, x, y):
    view = views.map_view(fight.fight, None)
    return bool(view.explored >> y * view.grid.width + x & 1)


def test_a_move_of_any_length_happens_at_once_and_opens_the_doors_on_its_way():
    fight = exploring()
    assert "Ana opens the door at F3" in fight.declare("Ana", move="T3")
    assert (fight.square("Ana"), fight.square("Bo")) == ("T3", "B3")
    assert fight["Ana"].order is None
    assert fight.fight.round == 1


def test_the_fog_lifts_along_the_whole_path():
    fight = exploring()
    fight.declare("Ana", move="T3")
    assert has_seen(fight, 10, 6)  # down a side passage, which neither end of the walk can see


def test_the_party_goes_in_file_and_one_who_stays_is_left_behind():
    fight = exploring()
    fight.hero("Cy", at="B2")
    fight.say("Cy", "I wait here")
    fight.say("Bo", "party to K3")
    assert [fight.square(name) for name in ("Ana", "Bo", "Cy")] == ["K3", "J3", "B2"]


def test_a_follower_keeps_up_until_it_goes_its_own_way():
    fight = exploring()
    fight.say("Bo", "follow Ana")
    fight.say("Ana", "go to K3")
    assert fight.square("Bo") == "J3"
    fight.say("Bo", "go to H3")
    fight.say("Ana", "go to M3")
    assert fight.square("Bo") == "H3"


def test_a_direction_leads_to_the_next_door_and_opens_it():
    fight = exploring()
    assert "opens the door at F3" in fight.say("Ana", "we go east")
    assert "No closed door is known" in fight.refused(fight.say, "Bo", "open the north door")


def test_a_door_on_an_edge_is_walked_up_to_and_opened():
    fight = Skirmish("\n".join(["." * 8] * 3))
    fight.do(c.EditMap("D1:D3 east", "#"))
    fight.do(c.EditMap("D2 east", "+"))
    fight.hero("Ana", at="A2")
    fight.do(c.Explore())
    assert "opens the door" in fight.say("Ana", "open the door")
    assert fight.square("Ana") == "D2"
    fight.say("Ana", "H1")
    assert fight.square("Ana") == "H1"


def test_walks_that_go_on_side_by_side_take_the_time_of_the_longest():
    fight = exploring()
    fight.declare("Ana", move="T3")  # 85 feet
    assert fight.fight.seconds == 18
    fight.declare("Bo", move="S3")
    assert fight.fight.seconds == 18


def test_a_spell_takes_effect_at_once_and_runs_down_as_the_party_walks():
    fight = party()
    fight.hero("Cy", "cleric", at="B2")
    fight.do(c.Explore())
    fight.do(c.Cast("bless", "Ana"), fight.player("Cy"))
    assert "blessed" in fight.conditions("Ana")
    for square in ("T3", "C3") * 2:
        fight.declare("Ana", move=square)
    assert "blessed" not in fight.conditions("Ana")


def test_a_ritual_takes_ten_minutes_and_no_points():
    fight = party()
    fight.hero("Cy", "cleric", at="B2", spells="detect magic")
    fight.do(c.Explore())
    fight.do(c.Cast("detect magic", using="ritual"), fight.player("Cy"))
    assert (fight.fight.seconds, fight["Cy"].spent) == (600, {})


def test_a_rest_works_while_exploring():
    fight = exploring()
    fight.hp("Ana", "-5")
    fight.do(c.UseFeature("second wind"), fight.player("Ana"))
    assert fight["Ana"].spent
    fight.do(c.Rest("short"))
    assert not fight["Ana"].spent
    assert phase(fight) is Phase.EXPLORING


def test_a_move_stops_at_first_contact_and_later_orders_wait_for_the_round():
    fight = exploring(("goblin", "T3"))
    assert "Contact: Goblin" in fight.say("Ana", "party to S2")
    assert (fight.square("Ana"), phase(fight)) == ("M3", Phase.CONTACT)
    fight.declare("Ana", "longbow", "Goblin")
    assert fight["Ana"].order is not None
    assert "The sides have met" in fight.refused(fight.say, "Bo", "we go west")
    fight.do(c.StartRound())
    assert phase(fight) is Phase.DECLARING
    assert [fight.view(name).status for name in ("Ana", "Goblin")] == [
        Status.DECLARED,
        Status.MISSING,
    ]


def test_the_gm_can_let_the_party_go_on():
    fight = exploring(("goblin", "T3"))
    fight.say("Ana", "party to S2")
    fight.do(c.GoOn())
    fight.say("Ana", "party to S2")
    assert (fight.square("Ana"), phase(fight)) == ("S2", Phase.EXPLORING)
    fight.declare("Ana", "longsword", "Goblin")
    assert phase(fight) is Phase.CONTACT
    assert fight.wounds("Goblin") == 0


@pytest.mark.parametrize(("face", "conditions"), [(19, ("unwary",)), (2, ())])
def test_w6_stealth_against_passive_perception_proposes_who_is_unwary(face, conditions):
    fight = exploring(("ogre", "S2"))
    fight.d20(face)
    fight.say("Ana", "we sneak to P3")
    fight.do(c.StartRound())
    assert fight.conditions("Ogre") == conditions


def test_w6_ambushers_whom_no_one_notices_stop_no_one_and_only_the_gm_is_told():
    fight = exploring(("goblin", "T2", "hidden"))
    fight.do(c.SetCreature("Bo", scores=(10, 10, 10, 10, 3, 10)))
    fight.say("Ana", "party to Q3")
    assert (fight.square("Ana"), phase(fight)) == ("Q3", Phase.EXPLORING)
    assert "Goblin" not in fight.heard_by("Ana")
    assert "watched by Goblin" in fight.heard_by("Goblin")
    fight.do(c.StartRound())
    assert fight.conditions("Ana") == fight.conditions("Bo") == ("ambushed",)


def test_w6_one_with_sharp_eyes_spots_an_ambush_and_is_alone_in_being_ready():
    fight = exploring(("goblin", "T2", "hidden"))
    assert "Contact: Goblin" in fight.say("Ana", "party to Q3")  # Bo's passive Perception is 16
    fight.do(c.StartRound())
    assert (fight.conditions("Ana"), fight.conditions("Bo")) == (("ambushed",), ())


def test_an_ambush_that_was_walked_past_is_sprung_where_the_party_came_closest():
    fight = party()
    fight.add("goblin", at="K7", hidden=True, scores="8 30 10 10 10 10")
    fight.do(c.Explore())
    fight.declare("Ana", move="T2")
    assert "It happens on the way, with Ana at" in fight.do(c.StartRound())
    assert fight.square("Ana") in ("J3", "K3", "L3")


def test_the_gm_can_change_who_is_surprised():
    fight = exploring(("goblin", "T3"))
    fight.say("Ana", "party to S2")
    fight.do(c.StartRound(surprised=("Bo",)))
    assert (fight.conditions("Ana"), fight.conditions("Bo")) == ((), ("ambushed",))


def test_one_sentry_does_not_turn_out_the_dungeon():
    fight = party()
    fight.add("goblin", name="Sentry", at="E2")
    fight.add("orc", at="H3")
    fight.do(c.FillIn())
    assert fight["Sentry"].order is not None
    assert (fight["Orc"].order, fight.view("Orc").status) == (None, Status.DORMANT)
    fight.declare("Ana", "dodge")
    fight.declare("Bo", "dodge")
    fight.resolve(anyway=False)
    assert (fight.fight.round, fight.square("Orc")) == (2, "H3")


def test_a_monster_wakes_in_a_round_on_noticing_someone_or_at_the_gms_word():
    fight = party()
    fight.add("orc", at="H3")
    fight.add("ogre", at="S2")
    fight.declare("Ana", "door on F3")
    fight.resolve()
    assert [fight[name].dormant for name in ("Orc", "Ogre")] == [False, True]
    fight.do(c.SetCreature("Ogre", awake=True))
    assert not fight["Ogre"].dormant


def test_a_friend_who_is_not_found_is_a_secret_and_lifts_no_fog():
    fight = party()
    fight.add("commoner", name="Sildar", side="party", at="T3", hidden=True)
    assert "Sildar" not in fight.heard_by("Ana")
    assert not has_seen(fight, 19, 2)
    assert "Sildar" not in views.known_names(fight.fight, fight.player("Ana"))
    fight.do(c.Explore())
    assert "Sildar is found, at T3" in fight.declare("Ana", move="P3")
    assert "Sildar" in views.known_names(fight.fight, fight.player("Ana"))


def test_xp_is_awarded_once_and_none_for_the_dormant():
    fight = party()
    fight.add("goblin", at="E2")
    fight.add("orc", at="H3")
    fight.add("ogre", at="S2")
    fight.hp("Goblin", "-50")
    fight.do(c.Explore())
    assert sum(award.xp for award in fight.fight.awards) == 50
    fight.say("Ana", "open the door")
    assert fight.fight.awards == ()
    fight.do(c.StartRound())
    fight.hp("Orc", "-50")
    fight.do(c.Remove("Goblin"))
    fight.do(c.End())
    assert sum(award.xp for award in fight.fight.awards) == 100


def test_undo_takes_back_a_walk_a_contact_and_the_start_of_the_round():
    fight = exploring(("goblin", "T3"))
    fight.say("Ana", "party to S2")
    fight.do(c.StartRound())
    fight.undo()
    assert phase(fight) is Phase.CONTACT
    fight.undo()
    assert (phase(fight), fight.square("Ana")) == (Phase.EXPLORING, "C3")
    assert fight["Goblin"].dormant
    assert not has_seen(fight, 19, 2)
    fight.undo()
    assert phase(fight) is Phase.DECLARING


def test_a_forecast_leaves_out_rooms_that_the_fight_does_not_wake():
    fight = party()
    fight.add("goblin", at="E2")
    fight.add("adult red dragon", at="P2")
    assert forecast.forecast(fight.fight, 5, seed=1).victories["party"] == 5


def test_a_forecast_while_exploring_goes_in_search_of_the_next_fight():
    fight = exploring(("goblin", "T3"))
    assert forecast.forecast(fight.fight, 3, seed=1).victories["party"] == 3


def test_only_the_gm_explores_and_only_on_a_map():
    assert "Only the GM" in party().refused(party().do, c.Explore(), Actor(5))
    assert "no map" in Skirmish().refused(Skirmish().do, c.Explore(), GM)


@pytest.mark.parametrize(
    ("words", "trip"),
    [
        ("party to K4", Trip(True, square="k4")),
        ("We go north.", Trip(True, heading="north")),
        ("let's head south-east and search", Trip(True, heading="southeast", searches=True)),
        ("I sneak to the west door", Trip(heading="west", door=True, sneaks=True, onward=True)),
        ("we search for secret doors", Trip(True, searches=True)),
        ("follow Ana", Trip(follows="ana")),
        ("all right", None),
        ("I go to K4 and cast bless", None),
    ],
)
def test_words_for_a_trip(words, trip):
    assert trips.read(words) == trip


def test_a_rider_explores_on_its_mount():
    fight = Skirmish("\n".join(["." * 30] * 6))
    fight.hero("Ana", at="A1")
    fight.add("riding horse", side="party", at="B1")
    fight.do(c.Explore())
    fight.declare("Ana", "mount", "Riding Horse")
    fight.say("Ana", "we go to Z3")
    assert fight.square("Ana") == fight.square("Riding Horse") == "Z3"


def test_in_the_dark_the_party_keeps_behind_its_leader_and_does_not_guess_apart():
    fight = party()
    fight.do(c.SetLight("dark"))
    fight.do(c.Explore())
    fight.say("Ana", "party to I7")
    assert fight.square("Ana") == "I7"
    assert distance(fight["Ana"].space, fight["Bo"].space) == 5


def test_a_forecast_after_the_last_waking_enemy_falls_is_of_the_next_fight():
    fight = party()
    fight.add("goblin", at="D3")
    fight.add("orc", at="T2")
    fight.hp("Goblin", "-50")
    assert forecast.forecast(fight.fight, 2, seed=1).sides == ("party", "foes")


def test_a_fill_in_before_anyone_has_joined_does_not_turn_out_the_dungeon():
    fight = Skirmish(HALLS, reload=True)
    fight.add("goblin", at="D2")
    fight.add("orc", at="T2")
    fight.add("commoner", at="I6", side="party")
    fight.do(c.FillIn())
    fight.hero("Ana", at="C3")
    assert {each.name for each in fight.fight.creatures if each.dormant} == {"Orc", "Commoner"}
    assert [each.name for each in fight.fight.creatures if each.order] == ["Goblin"]
    alone = Skirmish(HALLS)
    alone.hero("Ana", at="C3")
    assert fight.fight.explored == alone.fight.explored


def test_gear_is_changed_at_leisure_between_the_fights_on_a_map():
    fight = party()
    fight.round()
    fight.do(c.Explore())
    for item in ("ring of protection", "lamp", "candle"):
        fight.do(c.AddItem(item), fight.player("Ana"))
        fight.do(c.EquipItem(item), fight.player("Ana"))
    assert [each.equipped for each in fight["Ana"].inventory.items] == [True] * 3


@pytest.mark.parametrize(
    "words", ["I light my lamp", "light a hooded lantern.", "I attune to the ring"]
)
def test_whoever_would_light_a_lamp_or_attune_is_told_how_and_the_gm_is_not_asked(words):
    fight = exploring()
    fight.do(c.AddItem("lamp", who="Ana"))
    assert "/item equip" in fight.refused(fight.say, "Ana", words)


def test_a_torch_is_lit_and_put_out_in_plain_words():
    fight = exploring()
    assert "carries no torch" in fight.refused(fight.say, "Ana", "I light a torch")
    fight.do(c.AddItem("torch", who="Ana"))
    fight.say("Ana", "I light a torch")
    assert fight["Ana"].effect("torchlit")
    fight.say("Ana", "I douse my torch")
    assert not fight["Ana"].effect("torchlit")


@pytest.mark.parametrize("count", [1, 2])
def test_same_again_neither_puts_out_a_torch_nor_burns_a_second(count):
    fight = party()
    fight.do(c.AddItem("torch", count, who="Ana"))
    fight.declare("Ana", "torch")
    fight.round()
    assert views.panel_view(fight.fight, fight.player("Ana")).same_again is None


def test_the_end_of_a_crawl_does_not_deny_the_xp_that_was_paid_on_the_way():
    fight = party()
    fight.add("goblin", at="D3")
    fight.hp("Goblin", "-50")
    fight.do(c.Explore())
    assert "There is no more XP to share." in fight.do(c.End())


@pytest.mark.parametrize(
    ("words", "trip"),
    [
        ("keep going", Trip(onward=True)),
        ("we press on", Trip(together=True, onward=True)),
        ("sneak up to the door and open it", Trip(door=True, onward=True, sneaks=True)),
        ("open the secret door", Trip(door=True, secret=True, onward=True)),
        ("push the door", None),
    ],
)
def test_exploring_words_of_a_campaign(words, trip):
    assert trips.read(words) == trip


def test_a_door_on_the_way_is_told_after_the_walk():
    told = exploring().say("Ana", "we go to H3").splitlines()
    assert ["moves to" in told[0], told[1]] == [True, "On the way, Ana opens the door at F3."]


def test_the_secret_door_is_asked_about_where_several_doors_are_known():
    fight = exploring(ground="#########\n###+#####\n#....+..#\n#....####\n#########")
    assert "Which one?" in fight.refused(fight.say, "Ana", "open the secret door")


def test_advice_on_loot_for_the_whole_party_is_given_once():
    fight = Skirmish()
    fight.hero("Ana")
    fight.hero("Bo")
    assert fight.do(c.AddItem("ring of protection", who="party")).count("/item equip") == 1
