"""Role-play, descriptions, second thoughts, questions and chatter, in plain words."""

import pytest

from rules.model import Draft, Kind
from rules.model import commands as c
from rules.refusals import Refusal
from tests.support.fight import GM, Skirmish, open_ground
from tests.support.plain_words import offered


@pytest.fixture(scope="module")
def opening():
    """Orc 1 has hit Kor and stands beside her. Skeleton 2 has shot Pip. Orc 2 and Lin are hurt."""
    s = Skirmish(open_ground(18, 12))
    s.hero("Kor", "barbarian", 5, at="G4")
    s.hero("Lin Wei", "monk", 5, at="G8")
    s.hero("Fen", "druid", 5, at="E6", subclass="moon", spells="healing word, entangle")
    s.hero("Vex", "warlock", 5, at="C5", spells="eldritch blast, hex, misty step")
    s.hero("Sol", "sorcerer", 5, at="C8", spells="fire bolt, fireball, scorching ray, haste")
    s.hero("Pip", "bard", 5, at="E9", spells="vicious mockery, healing word, sleep")
    s.hero("Gus", "paladin", 5, at="F8")
    s.hero("Ruby", "rogue", 5, at="B2")
    s.add("orc", 2, at="H4, J3")
    s.add("skeleton", 2, at="K10, L11")
    s.add("troll", at="L6")
    s.add("mage", at="P3")
    s.add("giant spider", at="H9")
    s.do(c.AddItem("oil", who="Pip"), GM)
    s.do(c.AddItem("potion of healing", who="Kor"), GM)
    s.d20(17)
    s.declare("Orc 1", "greataxe", "Kor")
    s.declare("Skeleton 2", "shortbow", "Pip")
    s.round()
    s.hp("Lin Wei", "=8")
    s.hp("Orc 2", "=4")
    return s.fight


def heard(s, who, words):
    return s.say(who, words).splitlines()[0].removeprefix(f"Round 2, {who}: ")


def press(s, who, number):
    offer = [event for event in s.events if event.kind is Kind.READING][number]
    return s.do(c.Say(offer.brief, reading=offer.means), s.player(who)).splitlines()[0]


AXE, MOCK = "Greataxe ×2 → ", "Vicious Mockery → "
BLAST, SPIDER = "Eldritch Blast → ", "Giant Spider"
ENTANGLE = "level 1 Entangle → Skeleton 1 and Skeleton 2"
SURE = [
    # Shorthand and slips
    ("Vex", "eb skel 1", f"{BLAST}Skeleton 1"),
    ("Vex", "eldrich blast the spidr", BLAST + SPIDER),
    ("Fen", "hw lin", "level 1 Healing Word → Lin Wei (bonus)"),
    ("Fen", "go bear form", "Wild Shape (bonus) (Brown Bear)"),
    ("Kor", "Rage. Reckless. Troll.", f"Rage (bonus); {AXE}Troll (Reckless Attack)"),
    ("Sol", "scorching ray troll x2, mage x1", "level 2 Scorching Ray → Troll ×2 and Mage"),
    ("Gus", "heal Lin for 5", "Lay on Hands → Lin Wei (Only 5 HP)"),
    ("Kor", "give Lin my potion", "Potion of Healing → Lin Wei"),
    ("Pip", "throw oil at the spider", f"Oil (flask) → {SPIDER}"),
    ("Kor", "axe the skeltin 1", f"{AXE}Skeleton 1"),
    ("Sol", "scorching ray (3rd) troll", "level 3 Scorching Ray → Troll"),
    ("Kor", "2x greataxe -> orc 2", f"{AXE}Orc 2"),
    ("Sol", '!cast "scorching ray" -t mage -l 3', "level 3 Scorching Ray → Mage"),
    ("Ruby", "**Move:** C2 **Action:** Shortbow at orc 2", "move to C2; Shortbow → Orc 2"),
    # Descriptions
    ("Vex", "eb the farther of the two orcs", f"{BLAST}Orc 2"),
    ("Kor", "hit it back", f"{AXE}Orc 1"),
    ("Kor", "hit whoever hit me", f"{AXE}Orc 1"),
    ("Kor", "chop the wounded orc", f"{AXE}Orc 2"),
    ("Kor", "attack the orc", f"{AXE}Orc 1"),
    ("Pip", "mock the skeleton that shot me", f"{MOCK}Skeleton 2"),
    ("Vex", "blast the one next to Kor", f"{BLAST}Orc 1"),
    ("Vex", "eb the caster", f"{BLAST}Mage"),
    ("Sol", "haste on our barbarian", "level 3 Haste → Kor"),
    ("Fen", "healing word on whoever is lowest", "level 1 Healing Word → Lin Wei (bonus)"),
    # Role-play, speech and asides
    ("Kor", "Kor bellows, and buries her axe in the nearest orc.", f"{AXE}Orc 1"),
    ("Kor", "Kor swung her greataxe at the troll.", f"{AXE}Troll"),
    ("Kor", '"Kill the mage!" *charges the troll*', f"{AXE}Troll"),
    ("Sol", "In great haste, Sol sends a bolt of fire at the mage.", "Fire Bolt → Mage"),
    ("Fen", "Seeing the orc tear into Kor, Fen entangles the skeletons.", ENTANGLE),
    ("Vex", "A cold hand claws at the mage - Vex has cast eldritch blast.", f"{BLAST}Mage"),
    ("Sol", "fire bolt the mage ((fireball next round)) for me", "Fire Bolt → Mage"),
    ("Sol", "Sol mutters darkly. [Fire Bolt, troll]", "Fire Bolt → Troll"),
    # Denial, conditions and sequence
    ("Kor", "dont rage yet, hit orc 2", f"{AXE}Orc 2"),
    ("Sol", "fireball would hit Kor, so fire bolt the troll", "Fire Bolt → Troll"),
    ("Vex", "eb the mage, if he goes down hit the troll", f"{BLAST}Mage; failing that, Troll"),
    (
        "Kor",
        "wait until the troll is next to me then swing",
        f"Ready: when Troll comes within reach, {AXE}Troll",
    ),
    ("Vex", "eb the troll then misty step to C2", f"{BLAST}Troll; level 2 Misty Step → C2 (bonus)"),
    ("Ruby", "hide then shoot orc 2", "Hide (bonus); Shortbow → Orc 2"),
    ("Kor", "I swing at the troll, no wait, the mage", f"{AXE}Mage"),
]


@pytest.mark.parametrize(("who", "words", "order"), SURE)
def test_a_sure_reading_is_the_order(s, who, words, order):
    assert heard(s, who, words) == order
    assert not offered(s)


@pytest.mark.parametrize(
    ("words", "order"),
    [
        ("actually, the mage", f"{MOCK}Mage"),
        ("can you change my target to the mage?", f"{MOCK}Mage"),
        ("use the crossbow instead", "Light Crossbow → Troll"),
        ("also inspire Lin", f"Bardic Inspiration → Lin Wei (bonus); {MOCK}Troll"),
        ("and move to C10", f"{MOCK}Troll; move to C10"),
        ("scratch that, dodge", "Dodge"),
        ("oh, and step to C10 first", f"move to C10; {MOCK}Troll"),
        ("inspire Lin", f"Bardic Inspiration → Lin Wei (bonus); {MOCK}Troll"),
        ("don't move", f"stay put; {MOCK}Troll"),
        ("if it's dead, the mage", f"{MOCK}Troll; failing that, Mage"),
    ],
)
def test_a_correction_amends_the_standing_order(s, words, order):
    s.declare("Pip", "vicious mockery", "Troll")
    assert heard(s, "Pip", words) == order


def test_a_level_or_an_option_is_changed_by_itself(s):
    s.declare("Sol", "scorching ray", "Troll")
    assert heard(s, "Sol", "make that level 3") == "level 3 Scorching Ray → Troll"
    s.declare("Kor", "greataxe", "Orc 1", using="reckless attack")
    assert heard(s, "Kor", "not reckless") == f"{AXE}Orc 1"


def test_words_that_fit_several_orders_give_none_until_one_is_chosen(s):
    s.say("Sol", "fb the troll")
    assert offered(s) == ["Fire Bolt → Troll", "level 3 Fireball → Troll"]
    assert s["Sol"].order is None
    assert press(s, "Sol", 1) == "Round 2, Sol: level 3 Fireball → Troll"


def test_a_weapon_is_not_guessed_from_a_verb_while_a_named_spell_goes_unused(s):
    s.say("Pip", "Pip hums, and a heavy sleep falls upon the troll.")
    assert (s["Pip"].order, offered(s)[0]) == (None, "level 1 Sleep → Troll")


def test_an_enemy_to_whom_something_unread_is_done_is_not_left_out(s):
    s.say("Vex", "eb the mage, troll thereafter")
    assert (s["Vex"].order, offered(s)[0]) == (None, f"{BLAST}Mage; failing that, Troll")


def test_what_has_a_price_is_not_spent_on_an_unknown_verb(s):
    s.say("Kor", "axe orc 1, bank my rage")
    assert "Rage" not in str(s["Kor"].order and s["Kor"].order.deeds)


def test_a_reading_that_has_come_to_mean_something_else_is_refused(s):
    s.say("Vex", "eb the skeleton")
    offers = s.events
    s.hp("Skeleton 1", "=0")
    s.events = offers
    assert "no longer fits" in s.refused(press, s, "Vex", 0)


@pytest.mark.parametrize(
    ("words", "harm"),
    [
        ("fire bolt Kor", "Fire Bolt would hit Kor."),
        ("fire bolt myself", "Fire Bolt would hit Sol."),
        ("fireball G6", "Fireball would hit Fen, Gus, Kor"),
        ("haste the troll", "Haste would help Troll."),
    ],
)
def test_harm_to_a_friend_needs_a_yes(s, words, harm):
    assert harm in s.say("Sol", words)
    assert s["Sol"].order is None
    press(s, "Sol", 0)
    assert s["Sol"].order is not None


def test_unread_words_replace_no_order_unless_their_writer_says_so(s):
    s.say("Pip", "dodge")
    assert "still stands: Dodge" in s.say("Pip", "I juggle three apples")
    assert press(s, "Pip", 1) == "Round 2, Pip: Dodge; “I juggle three apples”"


def test_a_guess_is_offered_beside_words_that_went_to_the_gm(s):
    assert heard(s, "Vex", "vaporise the mage") == "“vaporise the mage”"
    assert press(s, "Vex", 0) == f"Round 2, Vex: {BLAST}Mage"


@pytest.mark.parametrize(
    "words",
    [
        "that troll hits like a truck",
        "good night, sleep well",
        "shoot, I have to go",
        "go Kor!",
        "Vex, blast the mage",
        "I told Kor to attack the mage",
        "thanks for the heal Fen",
        "I should probably heal Lin",
        "someone should deal with the spider",
        "we need to take out the mage",
        "should I mock the mage or the orc?",
        "I hope the troll misses",
        "I'm almost dead here",
        "wait",
    ],
)
def test_chatter_changes_nothing(s, words):
    s.declare("Pip", "vicious mockery", "Troll")
    order = s["Pip"].order
    try:
        reply = s.say("Pip", words)
    except Refusal as refusal:
        reply = str(refusal)
    assert "nothing has changed" in reply
    assert s["Pip"].order == order


@pytest.mark.parametrize(
    ("words", "answer"),
    [
        ("what's my hp", "Lin Wei has 8 of 38 HP."),
        ("did my order go through", "Lin Wei's order still stands: Dodge"),
        ("how far is the mage?", "Mage is at P3, 45 feet away."),
        ("who's in range?", f"Shortsword and Unarmed Strike: {SPIDER}."),
        ("how much ki do I have left", "Lin Wei has Ki points 5 of 5."),
        ("how many hp does the troll have?", "The board shows how hurt each enemy looks"),
    ],
)
def test_a_simple_question_is_answered(s, words, answer):
    s.say("Lin Wei", "dodge")
    assert answer in s.say("Lin Wei", words)
    assert s["Lin Wei"].order.deeds[0].action == "Dodge"


def test_the_gm_orders_several_groups_in_one_message(s):
    s.do(c.Say("orcs attack Kor, the troll goes for the druid; skel 1 shoots whoever is weakest"))
    assert [event.text for event in s.events if event.kind is Kind.REPLY] == [
        "Round 2, Orc 1 and Orc 2: Greataxe → Kor",
        "Round 2, Troll: Multiattack: Bite, Claw ×2 → Fen",
        "Round 2, Skeleton 1: Shortbow → Lin Wei",
    ]


def test_the_others_are_those_who_have_no_order_yet(s):
    s.do(c.Say("orc 1 dodges, the other orcs attack Kor. Everyone else waits"))
    first = [s[name].order.deeds[:1] for name in ("Orc 1", "Orc 2", "Troll")]
    assert [[deed.action for deed in deeds] for deeds in first] == [["Dodge"], ["Greataxe"], []]


def test_a_sentence_as_the_action_of_declare_is_read_too(s):
    assert s.declare("Kor", "hit whoever hit me") == f"Round 2, Kor: {AXE}Orc 1"
    assert "no action of Kor's" in s.refused(s.declare, "Kor", "juggle three apples")


@pytest.mark.parametrize(("die", "smites"), [(19, False), (20, True)])
def test_a_smite_can_wait_for_a_critical_hit(s, die, smites):
    assert heard(s, "Gus", "hit the spider, smite on a crit").endswith("(Smite on a Crit)")
    s.d20(die, 2)
    s.round()
    assert bool(s["Gus"].spent) is smites


def told(s):
    return [event for event in s.history if event.kind is Kind.FLAVOUR]


def test_speech_and_flavour_are_told_once_just_before_the_action(s):
    post = '"For the clan!" Kor grins and hacks at orc 1.'
    s.say("Kor", f"{post} If it drops, orc 2. ((back in ten))")
    assert not told(s)
    s.round()
    (line,) = told(s)
    assert (line.text, line.audience.everyone) == (f"Kor: {post}", True)
    assert s.history[s.history.index(line) + 1].text.startswith("Kor → Orc 1")
    s.say("Kor", "same again")
    assert not s["Kor"].order.draft.flavour


def test_the_words_of_a_ready_are_not_told_until_it_goes_off(s):
    s.say("Kor", '"Come to me, troll." When the troll comes close I hit it')
    s.round()
    assert not told(s)
    s.declare("Troll", "multiattack", "Kor")
    s.round()
    assert len(told(s)) == 1


def test_words_that_name_a_hidden_creature_are_not_told_to_the_table(s):
    s.add("assassin", at="A12", hidden=True)
    s.say("Troll", '"Now, assassin!" The troll dodges.')
    s.say("Kor", '"I know there is an assassin!" Kor dodges.')
    s.round()
    assert {e.text[:3]: e.audience.everyone for e in told(s)} == {"Tro": False, "Kor": True}


@pytest.mark.parametrize(
    "words",
    ["smite the ogre", "smite ogre", "longsword, the ogre", "Gus casts command at the ogre"],
)
def test_a_target_that_is_not_there_never_becomes_another(words):
    s = Skirmish()
    s.hero("Gus", "paladin", 5, spells="command")
    s.add("mage")
    s.say("Gus", words)
    order = s["Gus"].order
    assert order is None or order.draft == Draft(note=order.draft.note)


def test_a_target_that_is_not_there_is_named_in_the_reply(s):
    assert "no creature called “dragon”" in s.say("Kor", "stab the dragon")


def test_a_group_is_ordered_by_any_word_of_its_name(s):
    assert s.do(c.Say("the giants bite Lin")).startswith("Round 2, Giant Spider: Bite → Lin Wei")


def test_descriptions_work_with_no_map():
    s = Skirmish()
    s.hero(level=5)
    s.add("goblin", 2)
    s.add("ogre")
    s.declare("Goblin 2", "scimitar", "Ana")
    s.round()
    assert heard(s, "Ana", "I swing at the big one") == "Longsword ×2 → Ogre"
    assert heard(s, "Ana", "hit the goblin that attacked me") == "Longsword ×2 → Goblin 2"


def test_a_sheets_own_names_are_read_with_their_shorthand():
    s = Skirmish()
    s.hero(attack=("Widow Maker", 7, "1d10+5"))
    s.add("ogre", name="Grumbleguts the Vast")
    for words in ("wm grumbleguts", "widowmaker on grumblegust", "swing Widow Maker at grumb"):
        assert s.say("Ana", words) == "Round 1, Ana: Widow Maker → Grumbleguts the Vast"
