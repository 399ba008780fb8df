import pytest

from rules.characters import Options, create, edit, sheet_of, unautomated
from rules.characters.species import species_names
from rules.mechanics.effects import impose
from rules.model import Effect, HouseRules, Size
from rules.packs import BadPack, built_in
from rules.refusals import Refusal
from tests.support.content import taught
from tests.support.duel import SIXTEENS, Duel
from tests.support.fight import open_ground
from tests.support.heroes import ALL_ON, build, most, numbers, sheet


def test_every_species_fights_a_round_by_itself_without_a_question():
    for name in species_names(built_in()):
        duel = Duel("fighter", 5, species=name)
        duel.declare("Dummy", "Slam", "Ana")
        assert duel.dealt("longsword") > 0, name
        assert duel.prompt is None, name


@pytest.mark.parametrize(
    ("typed", "key"),
    [
        ("Hill Dwarf", "hill dwarf"),
        ("Elf (High)", "high elf"),
        ("half orc", "half-orc"),
        ("dark elf", "drow"),
        ("none", ""),
    ],
)
def test_a_species_is_known_under_any_of_its_names(typed, key):
    assert build("fighter", 1, species=typed).species == key


def test_a_slip_gets_the_nearest_names_and_can_still_be_kept():
    with pytest.raises(Refusal, match=r"Did you mean Tiefling\?"):
        build("fighter", 1, species="teifling")
    assert build("fighter", 1, species="'teifling'").species == "teifling"


def test_an_unknown_species_is_a_note_that_changes_nothing():
    ana = build("fighter", 1, species="Plasmoid")
    assert unautomated(ana, built_in()) == ["Plasmoid"]
    assert sheet_of(ana, ALL_ON) == sheet("fighter", 1)


def test_a_species_raises_only_the_usual_scores():
    assert sheet("fighter", 1, species="half-orc").scores[:3] == (18, 14, 15)
    assert sheet("fighter", 20, species="half-orc").scores[0] == 20
    assert sheet("fighter", 1, species="half-orc", scores=SIXTEENS).scores == (16,) * 6


def test_a_hill_dwarf():
    ana = sheet("wizard", 4, species="hill dwarf", scores="8 10 10 10 10 10", armor="plate")
    assert (ana.max_hp, ana.speed, ana.senses.darkvision) == (6 + 3 * 4 + 4, 25, 60)
    assert [each.type for each in ana.resistances] == ["poison"]
    armed = sheet("wizard", 1, species="dwarf", scores=SIXTEENS, weapons="battleaxe")
    assert numbers(armed, "Battleaxe")[0] == 5


def test_size_follows_the_species_unless_it_was_chosen():
    small = build("rogue", 1, species="halfling")
    assert small.size is Size.SMALL
    assert edit(small, Options(species="elf"), ALL_ON).size is Size.MEDIUM
    assert (
        edit(build("rogue", 1, size="large"), Options(species="gnome"), ALL_ON).size is Size.LARGE
    )


@pytest.mark.parametrize(
    ("species", "ac", "speed"),
    [("wood elf", 13, 35), ("lizardfolk", 16, 30), ("warforged", 14, 30), ("aarakocra", 13, 50)],
)
def test_armour_and_speed(species, ac, speed):
    ana = sheet("wizard", 1, species=species, scores=SIXTEENS)
    assert (ana.ac, ana.speed) == (ac, speed)


def test_a_gm_adds_a_species_as_a_pack():
    ruleset = taught(
        """
        [feature."moss gnome"]
        chosen = "species"
        traits = ["gnome", "mossy hide"]
        [feature."mossy hide"]
        sheet.ac = 1
        """
    )
    rules = HouseRules(ruleset=ruleset)
    ana = create(Options(name="Ana", classes="wizard", level=1, species="Moss Gnome"), rules)
    assert (ana.size, sheet_of(ana, rules).ac) == (Size.SMALL, 13)
    with pytest.raises(BadPack, match="no feature called “mosy”"):
        taught('[feature.x]\nchosen = "species"\ntraits = "mosy"')


@pytest.mark.parametrize(("faces", "dealt"), [((1, 15), 5), ((1, 1, 15), 0), ((2, 15), 0)])
def test_lucky_rerolls_a_one_once(faces, dealt):
    duel = Duel("fighter", 1, species="halfling")
    duel.d20(*faces)
    assert duel.dealt("longsword") == dealt


def test_lucky_comes_before_anything_is_spent():
    duel = Duel("rogue", 20, species="halfling")
    duel.d20(1, 15)
    assert duel.dealt("rapier") > 0
    assert duel.left("Stroke of Luck") == 1


@pytest.mark.parametrize(("species", "square"), [("halfling", "D1"), ("gnome", "A1")])
def test_nimbleness_passes_a_larger_enemy(species, square):
    duel = Duel("fighter", 1, species=species, ground="....")
    duel.act("dodge", "", move="D1")
    assert duel.square("Ana") == square


def test_relentless_endurance_holds_once_and_not_against_a_killing_blow():
    duel = Duel("fighter", 1, species="half-orc")
    duel.hp("Ana", "-14")
    assert duel["Ana"].hp == 1
    duel.hp("Ana", "-1")
    assert duel["Ana"].hp == 0
    duel = Duel("fighter", 1, species="half-orc")
    duel.hp("Ana", "-100")
    assert "Ana dies" in duel.text


def test_savage_attacks_add_a_die_to_a_critical_hit():
    duel = Duel("fighter", 1, species="half-orc")
    duel.d20(20)
    assert duel.dealt("longsword") == 3 * 2 + 3


@pytest.mark.parametrize(
    ("species", "level", "using", "told"),
    [
        ("red dragonborn", 5, "", "4 fire"),
        ("blue dragonborn", 6, "", "6 lightning"),
        ("white dragonborn", 16, "", "10 cold"),
        ("dragonborn", 1, "acid", "4 acid"),
    ],
)
def test_a_breath_weapon_goes_by_ancestry_and_level(species, level, using, told):
    duel = Duel("fighter", level, species=species)
    assert told in duel.act("breath weapon", using=using)
    assert duel.left("Breath Weapon") == 0
    duel.rest("short")
    assert duel.left("Breath Weapon") == 1


def test_an_infernal_legacy_rebukes_unasked_at_second_level():
    duel = Duel("fighter", 3, species="tiefling", ac=5)
    duel.taken()
    assert (duel.prompt, duel.wounds("Dummy"), duel.left("Hellish Rebuke")) == (None, 6, 0)
    assert "Darkness" in most(sheet("fighter", 5, species="tiefling"))


def test_a_tiefling_who_could_pay_for_the_rebuke_is_still_asked():
    duel = Duel("warlock", 3, species="tiefling", ac=5)
    duel.taken()
    assert duel.prompt is not None


@pytest.mark.parametrize(
    ("species", "spell", "trait"),
    [
        ("gnome", "hold person", "Gnome Cunning"),
        ("halfling", "fear", "Brave"),
        ("elf", "charm person", "Fey Ancestry"),
        ("dwarf", "poison spray", "Dwarven Resilience"),
    ],
)
def test_advantage_on_saves(species, spell, trait):
    duel = Duel("fighter", 5, species=species)
    duel.hero("Bo", "wizard", 5, spells=spell)
    duel.declare("Bo", spell, "Ana")
    assert f"advantage: {trait}" in duel.round()


def test_healing_hands():
    duel = Duel("fighter", 4, species="aasimar")
    duel.hp("Ana", "-10")
    duel.act("healing hands", "Ana")
    assert duel.wounds("Ana") == 6


@pytest.mark.parametrize(
    ("kind", "action", "aura"),
    [
        ("protector", "radiant soul", 0),
        ("scourge", "radiant consumption", 2),
        ("fallen", "necrotic shroud", 0),
    ],
)
def test_an_aasimar_transformed_adds_its_level(kind, action, aura):
    duel = Duel("fighter", 3, species=f"{kind} aasimar", ground=open_ground())
    duel.act(action, "")
    assert ("frightened" in duel.conditions("Dummy")) == (kind == "fallen")
    assert duel.dealt("longsword") == 5 + 3 + aura


def test_stones_endurance():
    duel = Duel("fighter", 1, species="goliath", ac=5, foe={"attack": "Slam +0 8"})
    assert [duel.taken(), duel.taken()] == [3, 8]


def test_fury_of_the_small():
    duel = Duel("fighter", 3, species="goblin")
    assert [duel.dealt("longsword"), duel.dealt("longsword")] == [8, 5]


def test_saving_face_counts_the_allies_who_watch():
    duel = Duel("fighter", 1, species="hobgoblin", ground=open_ground(), foe={"ac": 16})
    assert duel.dealt("longsword") == 0
    duel.hero("Bo", at="A3")
    assert (duel.dealt("longsword"), duel.left("Saving Face")) == (5, 0)


def test_a_bugbear_reaches_ten_feet():
    duel = Duel("fighter", 1, species="bugbear", ground=open_ground(), foe={"at": "C1"})
    assert (duel.dealt("longsword", move="stay"), duel.square("Ana")) == (5, "A1")


def test_a_kobold_grovels_for_its_friends():
    duel = Duel("fighter", 1, species="kobold", ground=open_ground())
    duel.hero("Bo", at="B2")
    duel.act("grovel", "")
    duel.declare("Bo", "longsword", "Dummy")
    assert "advantage: Grovel" in duel.round()


def test_feline_agility_doubles_speed_and_returns_after_a_still_round():
    duel = Duel("fighter", 1, species="tabaxi", ground=open_ground(20), foe={"at": "T8"})
    duel.act("dodge, feline agility", "", move="M1")
    assert (duel.square("Ana"), duel.left("Feline Agility")) == ("M1", 0)
    duel.act("dodge", "")
    assert duel.left("Feline Agility") == 1


def test_natural_weapons():
    assert Duel("fighter", 5, species="tabaxi").dealt("claws") == 10
    duel = Duel("fighter", 1, species="lizardfolk")
    assert (duel.dealt("bite", bonus="hungry jaws"), duel["Ana"].temp_hp) == (10, 3)


def test_a_tortle_in_its_shell():
    duel = Duel("wizard", 1, species="tortle")
    assert duel.view("Ana").ac == 17
    duel.act("shell defense", "")
    assert duel.view("Ana").ac == 21
    duel.act("", "", bonus="emerge")
    assert duel.view("Ana").ac == 17


def test_a_hidden_step_is_unseen():
    duel = Duel("fighter", 1, species="firbolg")
    duel.declare("Ana", "help", "Dummy", bonus="hidden step")
    duel.resolve()
    duel.declare("Dummy", "Slam", "Ana")
    assert "unseen target" in duel.round()


@pytest.mark.parametrize(
    ("species", "step"), [("eladrin", "fey step"), ("shadar-kai", "blessing of the raven queen")]
)
def test_an_elf_teleports(species, step):
    duel = Duel("fighter", 3, species=species, ground=open_ground())
    story = duel.act("dodge", "", bonus=f"{step} to E5")
    assert duel.square("Ana") == "E5"
    assert ("Ana is raven-touched" in story) == (species == "shadar-kai")


def test_lucky_footwork():
    duel = Duel("fighter", 1, species="harengon")
    assert "2 Lucky Footwork" in duel.roll("save", "dex", 15)


def test_a_rabbit_hop_adds_to_the_move_and_provokes_nothing():
    duel = Duel("fighter", 1, species="harengon", ground=open_ground(), ac=5, at="C1")
    duel.act("search", "", bonus="rabbit hop", move="K1")
    assert (duel.square("Ana"), duel.wounds("Ana"), duel.left("Rabbit Hop")) == ("K1", 0, 1)


def test_an_adrenaline_rush():
    far = {"at": "T8"}
    duel = Duel(
        "fighter", 1, species="orc", feats="adrenaline rush", ground=open_ground(20), foe=far
    )
    duel.act("dodge", "", bonus="adrenaline rush", move="M1")
    assert (duel.square("Ana"), duel["Ana"].temp_hp) == ("M1", 2)


def test_a_bugbear_s_surprise_attack_is_once_on_the_unwary():
    duel = Duel("fighter", 5, species="bugbear")
    scene = duel.scene
    impose(scene, duel["Dummy"].id, Effect("unwary"))
    duel.fight = scene.freeze()
    assert duel.dealt("longsword") == 2 * 5 + 4


def test_a_warforged_is_never_diseased():
    assert "immune" in Duel("fighter", 1, species="warforged").condition("Ana", "diseased")
