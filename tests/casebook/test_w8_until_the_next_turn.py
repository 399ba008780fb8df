"""W8: an effect that speaks of turns costs and gives what it would in turn order.

Each row is played for three rounds, with its user winning the contest, losing it and tying. The
effect is used once, and the row says what turn order makes of that by the book's text.
"""

import ast
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from pathlib import Path

import pytest

import rules.features
from rules.content import monster, monster_names
from rules.content.amounts import basis_of
from rules.features.spells.spirits import Insect, _gift
from rules.mechanics.catalogue import SCRIPTS
from rules.mechanics.hooks import Feature
from rules.model import Ability, Action, Aim, Cost, Creature, Effect, Payload, Source, Until
from rules.model import commands as c
from rules.packs import built_in
from rules.packs.checking import parts_of
from rules.packs.own import entries_in
from rules.rounds import durations
from tests.support.turns import SLAM, Bout, beast, hero, mage


def order(action="", target="Victim", **options):
    return {"action": action, "target": target, **options}


WAIT = order("wait", "")
BLOWS = {"Ana": order("slam"), "Bo": order("slam"), "Victim": order("slam", "Ana")}
LEAVES = order("slam", move="away from Victim")
MONK = hero("monk", 5)
STUN = order("slam", using="stunning strike")
MASTER = hero("fighter", 3, subclass="battle master")
ARCHER = hero("fighter", 3, subclass="arcane archer")
MEND = Action("Mend", Source.FEATURE, aim=Aim.ALLY, range=60, payloads=(Payload(healing="1"),))

either_way = pytest.mark.parametrize("wins", [True, False], ids=["wins", "loses"])
anywhere = pytest.mark.parametrize("mapped", [True, False], ids=["map", "no map"])


class Fickle(Feature):
    """It makes every repeated save."""

    def before_roll(self, scene, me, test):
        if test.kind == "save" and test.against is None:
            test.forced = True


@pytest.fixture(autouse=True)
def _fickle(monkeypatch):
    monkeypatch.setitem(SCRIPTS, "fickle", Fickle)


def tally(s):
    """The victim's actions lost and hampered, Bo's rounds of advantage, and Ana's later ones."""
    return {
        "lost": len(s.stories) - len(s.rounds_with("Victim → ")),
        "hampered": len(s.rounds_with("Victim → ", "disadvantage")),
        "friend": len(s.rounds_with("Bo → Victim", "(advantage")),
        "user": len(set(s.rounds_with("Ana → Victim", "(advantage")) - {1}),
    }


def gives(lost=0, hampered=0, friend=0, user=0):
    return {"lost": lost, "hampered": hampered, "friend": friend, "user": user}


def rounds_of(start, words=""):
    return lambda s: len(s.rounds_with(start, words))


def feet_lost(s):
    """Of three moves of 30 feet from D3."""
    return 90 - 5 * (s["Victim"].space.x - 3)


def as_victim(kind, *names):
    sheet = monster(kind)
    return {"features": names, "traits": sheet.traits, "own": sheet.own}


@dataclass(frozen=True)
class Row:
    name: str
    ana: Callable
    opening: dict  # Ana's first order
    turn_order: object
    count: Callable = tally
    usual: dict = field(default_factory=dict)  # each round's orders, where they are not BLOWS
    victim: dict = field(default_factory=dict)  # changes to its sheet
    prepare: Callable = lambda s: None
    covers: tuple[str, ...] = ()  # more names, of content or of the code that has an `Until`
    needs_a_map: bool = False
    then: tuple[dict, ...] = ()  # Ana's later orders, if they differ from round to round
    edition: str = "2014"


def spell(name, turn_order, *how, using="", **more):
    return Row(name, mage(name), order(name, using=using), turn_order, *how, **more)


def rider(name, ana, weapon, turn_order, *how, **more):
    return Row(name, ana, order(weapon, using=name), turn_order, *how, **more)


def power(kind, name, turn_order, *how, at="Victim", **more):
    legendary = any(a.name == name and a.cost is Cost.LEGENDARY for a in monster(kind).actions)
    opening = order("slam", legendary=f"{name} on {at}") if legendary else order(name)
    return Row(name, beast(kind), opening, turn_order, *how, **more)


def stand_off(s):
    """Out of the way of areas and of opportunity attacks."""
    s.react("Ana", "opportunity attack", "never")
    s.react("Bo", "opportunity attack", "never")


def with_a_healer(s):
    s.hp("Victim", "-50")
    s.dummy("Healer", at=s.at("K3"), sheet={"actions": (MEND,)})


def with_a_defender(s):
    s.do(c.AddItem("defender", who="Ana"))
    s.do(c.EquipItem("defender", who="Ana"))


def opened(s, first):
    """A round before the three that count."""
    s.play(Ana=first, Bo=WAIT, Victim=WAIT)
    s.stories.clear()


def clutched(s):
    s.d20(19, 2, 10)
    opened(s, order("grapple"))


def cornered(s):
    if s.mapped:
        s.do(c.Place("Victim", "P3"))


def spirit_with(action):
    """Ana has what a summoned spirit has."""
    return lambda s, at: s.dummy(
        "Ana", at=at, side="party", hp=500, sheet={"actions": (SLAM, action)}
    )


def braced_once(s):
    s.react("Ana", "superior hunter's defense", "always")
    assert "Superior Hunter's Defense" in s.play(Ana=WAIT, Bo=WAIT, Victim=BLOWS["Victim"])
    s.react("Ana", "superior hunter's defense", "never")
    s.stories.clear()


def one_shield(s):
    s.react("Ana", "shield", "always")
    s.do(c.ChangeCounter("Spell points", "=2", "Ana"))


def lost_in_two_turns(s):
    """The victim's next two turns are in rounds 1 and 2 if it loses, or else in 2 and 3."""
    return len({2, 1 if s.wins else 3} - set(s.rounds_with("Victim → ")))


def attacks_lost_in_two_turns(s):
    turns = s.stories[:2] if s.wins else s.stories[1:]
    return 4 - "".join(turns).count("Victim → ")


def heals_lost(s):
    return 3 - len(s.rounds_with("Victim regains"))


STUNNED = gives(lost=1, friend=1, user=1)
BLINDED = gives(hampered=1, friend=1)
RUNNING = {"usual": {"Victim": order("dart", "Ana", move="AN3", first="act")}, "needs_a_map": True}
AFAR = {"Ana": WAIT, "Bo": WAIT, "Victim": order("dart", "Bo")}
FICKLE = {"features": ("fickle",)}
STANDS_BY = {"Ana": WAIT, "Bo": WAIT}
MAGIC = basis_of(monster("mage"))._replace(spell_level=4)
VENOM = Insect().sheet(MAGIC, "centipede").actions[-1]
GLARE = _gift(MAGIC, "fiend")
HEALER = {"usual": {"Healer": order("mend")}, "prepare": with_a_healer}

TABLE = [
    # Until the end of your next turn: one turn for everyone, you included.
    rider("Stunning Strike", MONK, "slam", STUNNED),
    rider("Menacing Attack", MASTER, "slam", gives(hampered=1)),
    rider(
        "Goading Attack", MASTER, "slam", gives(hampered=1), usual={"Victim": order("slam", "Bo")}
    ),
    Row(
        "Open Hand Technique",
        hero("monk", 3, subclass="open hand"),
        order("slam", bonus="flurry of blows"),
        1,
        rounds_of("Victim → Ana", "opportunity"),
        prepare=lambda s: s.condition("Victim", "prone"),
        usual={"Victim": order("slam", "Bo")},
        then=(LEAVES, order("slam"), LEAVES),
    ),
    spell(
        "Ice Storm",
        [True, False],
        lambda s: ["Ice Storm ends" in t for t in s.stories[1:]],
        needs_a_map=True,
        prepare=cornered,
        usual=AFAR,
    ),
    spell("Guiding Bolt", gives(friend=1)),
    spell("True Strike", gives(user=1)),
    spell("Telekinesis", gives(hampered=1, friend=1, user=1)),
    power("vrock", "Stunning Screech", STUNNED),
    power("otyugh", "Tentacle Slam", STUNNED, prepare=clutched),
    power("cloaker", "Moan", gives(hampered=1)),
    power("gibbering mouther", "Blinding Spittle", gives(hampered=1, friend=1, user=1)),
    power("mummy", "Dreadful Glare", STUNNED),  # it fails by 5, and is paralysed as well
    power("mummy lord", "Blasphemous Word", STUNNED),
    power("mummy lord", "Channel Negative Energy", 1, heals_lost, **HEALER),
    # Until the start of your next turn: one turn for everyone else.
    rider("Distracting Strike", MASTER, "slam", gives(friend=1)),
    Row("Help", MASTER, order("help"), gives(friend=1)),
    Row("Help a friend", MASTER, order("help", "Bo"), gives(friend=1)),
    rider(
        "Reckless Attack",
        hero("barbarian", 2),
        "greataxe",
        1,
        rounds_of("Victim → ", "reckless"),
        covers=("_drop_guard",),
    ),
    rider(
        "Enfeebling Arrow",
        ARCHER,
        "longbow",
        1,
        rounds_of("Victim → ", "hit: 1"),
        covers=("Arrow",),
    ),
    rider(
        "Shadow Arrow",
        ARCHER,
        "longbow",
        1,
        rounds_of("Victim → ", "shadowed"),
        usual={"Victim": order("dart", "Ana"), **STANDS_BY},
        prepare=lambda s: s.do(c.Place("Victim", "H3")),
        needs_a_map=True,
    ),
    spell("Sunbeam", BLINDED),
    spell("Color Spray", BLINDED, prepare=lambda s: (s.hp("Victim", "=60"), s.faces(10, 10))),
    Row(
        "Spirit Shroud",
        mage("Spirit Shroud"),
        order("slam", bonus="spirit shroud"),
        1,
        heals_lost,
        usual=HEALER["usual"] | {"Ana": WAIT},
        prepare=with_a_healer,
    ),
    spell("Heat Metal", gives(hampered=1)),
    spell("Chill Touch", gives(hampered=1), victim={"type": "undead"}),
    replace(spell("Chill Touch", 1, heals_lost, **HEALER), name="Chill Touch and a healer"),
    replace(
        spell("Chill Touch", 1, heals_lost, victim=as_victim("troll", "regeneration")),
        name="Chill Touch and Regeneration",
    ),
    replace(
        spell("Fire Bolt", 1, heals_lost, victim=as_victim("troll", "regeneration")),
        name="Regeneration",
    ),
    spell(
        "Ray of Frost",
        10,
        feet_lost,
        prepare=stand_off,
        usual=RUNNING["usual"] | STANDS_BY,
        needs_a_map=True,
    ),
    # Until the end of its next turn, or on it: one turn for the victim.
    spell("Vicious Mockery", gives(hampered=1)),
    Row(
        "Slimy Doom",
        MASTER,
        order("slam"),
        gives(lost=1),
        usual=STANDS_BY,
        prepare=lambda s: s.condition("Victim", "slimy doom"),
    ),
    spell("Acid Arrow", 1, rounds_of("Victim, Acid Arrow")),
    spell("Vitriolic Sphere", 1, rounds_of("Victim, Vitriolic Sphere", "10 acid")),
    spell("Frostbite", gives(hampered=1)),
    rider("Banishing Arrow", ARCHER, "longbow", 1, lambda s: tally(s)["lost"]),
    # (Whether Ana gains by the dust depends on which of the two goes first, as in turn order.)
    power("mummy lord", "Blinding Dust", BLINDED, lambda s: tally(s) | {"user": 0}),
    replace(
        spell("Fire Bolt", gives(hampered=1), victim=as_victim("flesh golem", "aversion of fire")),
        name="Aversion of Fire",
    ),
    replace(
        spell(
            "Ray of Frost",
            10 + 20,
            feet_lost,
            prepare=stand_off,
            victim=as_victim("water elemental", "freeze"),
            usual=RUNNING["usual"] | STANDS_BY,
            needs_a_map=True,
        ),
        name="Freeze",
    ),
    spell("Command", gives(lost=1), using="halt", covers=("lose_turn",)),
    Row(
        "Haste's lethargy",
        mage("Haste"),
        order("end concentration", ""),
        gives(lost=1),
        prepare=lambda s: opened(s, order("haste")),
        usual={"Ana": WAIT},
    ),
    # A save at the end of its turn: one turn comes first, and then this victim shakes it off.
    spell("Hold Person", 1, lambda s: tally(s)["lost"], victim=FICKLE),
    power("gorgon", "Petrifying Breath", 1, rounds_of("Victim → ", "restrained"), victim=FICKLE),
    power("cockatrice", "Bite", 1, rounds_of("Victim → ", "restrained"), victim=FICKLE),
    spell(
        "Prismatic Spray",
        1,
        rounds_of("Victim → ", "unseen target"),
        victim=FICKLE,
        prepare=lambda s: s.faces(8, 7),
    ),
    # On each of its turns.
    spell("Stinking Cloud", 2, lost_in_two_turns, prepare=cornered, usual=AFAR, covers=("Zone",)),
    spell("Confusion", 2, lost_in_two_turns, prepare=cornered, usual=AFAR),
    spell("Slow", 2, attacks_lost_in_two_turns, victim={"attacks": 2}),
    Row("Stench", beast("ghast"), WAIT, gives(hampered=3), prepare=lambda s: opened(s, WAIT)),
    Row(
        "Fear Aura", beast("pit fiend"), WAIT, gives(hampered=3), prepare=lambda s: opened(s, WAIT)
    ),
    # Until the start of its own next turn: each enemy has one turn against it.
    Row(
        "Shield",
        mage("Shield"),
        order("slam"),
        1,
        rounds_of("Victim → ", "miss"),
        victim={"actions": (replace(SLAM, attack_bonus=2),)},
        prepare=one_shield,
    ),
    power(
        "unicorn",
        "Shimmering Shield",
        1,
        rounds_of("Victim → ", "miss"),
        usual={"Victim": order("slam", "Bo")},
        victim={"actions": (replace(SLAM, attack_bonus=1),)},
        at="Bo",
    ),
    Row("Dodge", MASTER, order("dodge", ""), gives(hampered=1), covers=("Dodging",)),
    Row(
        "Defender",
        hero("fighter", 3, ac=18),
        order("slam", bonus="defend with the sword"),
        1,
        rounds_of("Victim → Ana", "miss"),
        victim={"actions": (replace(SLAM, attack_bonus=10),)},
        prepare=with_a_defender,
    ),
    Row(
        "Shocking Grasp",
        mage("Shocking Grasp"),
        order("shocking grasp", move="A3", first="act"),
        0,
        rounds_of("Victim → Ana", "opportunity"),
        usual={"Ana": WAIT, "Victim": order("slam", "Bo")},
        needs_a_map=True,
    ),
    Row(
        "Reckless",
        beast("berserker"),
        order("slam"),
        1,
        rounds_of("Victim → ", "reckless"),
        usual={"Ana": WAIT},
    ),
    Row("Patient Defense", MONK, order("slam", bonus="patient defense"), gives(hampered=1)),
]
REVISED = [
    rider(
        "Stunning Strike", MONK, "slam", 1,
        lambda s: "".join(s.stories).count("advantage: Stunning"),
        victim={"saves": dict.fromkeys(Ability, 30)}, covers=("Winding",),
    ),
    Row(
        "Smite of Protection", hero("paladin", 15, subclass="devotion"),
        order("slam", using="divine smite"), 1, rounds_of("Victim → ", "half cover"),
    ),
    Row(
        "Superior Hunters Defense", hero("ranger", 15, subclass="hunter"), WAIT, 3,
        rounds_of("Victim → Ana", "hit: 2"), prepare=braced_once,
    ),
    Row(
        "Stride", hero("fighter", 5), order("slam", bonus="second wind"), 1,
        rounds_of("Victim → Ana", "opportunity"), usual={"Victim": order("slam", "Bo")},
        then=(LEAVES, WAIT), needs_a_map=True,
    ),
    Row("Insect", spirit_with(VENOM), order("slam", bonus=VENOM.name), gives(hampered=1)),
    Row("Fell Glare", spirit_with(GLARE), order(GLARE.name), gives(hampered=1), covers=("_gift",)),
]  # fmt: skip
TABLE += [replace(row, edition="2024") for row in REVISED]


def played(row, wins, mapped=True):
    s = Bout(row.ana, wins, mapped=mapped, victim=row.victim, edition=row.edition)
    row.prepare(s)
    usual = BLOWS | row.usual
    for anas in (row.opening, *(row.then or [usual["Ana"]] * 2)):
        s.play(**usual | {"Ana": anas})
    return s


@pytest.mark.parametrize("wins", [True, False, None], ids=["wins", "loses", "ties"])
@pytest.mark.parametrize(
    ("row", "mapped"),
    [
        pytest.param(row, mapped, id=f"{row.name}-{row.edition}-{'map' if mapped else 'no map'}")
        for row in TABLE
        for mapped in (True, False)
        if mapped or not row.needs_a_map
    ],
)
def test_w8_an_effect_costs_and_gives_what_it_would_in_turn_order(row, mapped, wins):
    s = played(row, wins, mapped)
    assert row.count(s) == row.turn_order, "\n".join(s.stories)


def kind_of(name, until):
    """All that the round's scheduler reads of an effect."""
    effect, bearer = (
        Effect(name, lasts=until),
        Creature(1, "Victim", monster("commoner"), "foes", 1),
    )
    enemy = replace(bearer, side="party")
    facts = durations.hampers(bearer, effect), durations.disables(bearer, effect)
    return until, *facts, durations.concerns(enemy, bearer, effect)


def effects_with_an_until():
    """Each with the name of the entry, or of the monster's action, that gives it."""
    own = (entry for name in monster_names() for entry in entries_in(monster(name).own))
    for entry in (*built_in(), *own):
        given = (part for _, part in parts_of(entry) if getattr(part, "until", None))
        yield from ((entry.name, each.id, each.until) for each in given)
    for action in (action for name in monster_names() for action in monster(name).actions):
        effects = (e for p in action.payloads for e in p.effects + p.severe)
        yield from ((action.name, e.name, e.lasts) for e in effects if isinstance(e.lasts, Until))


def bare(name):
    return name.lower().replace(" ", "")


ROWS = {bare(name) for row in TABLE for name in (row.name, *row.covers)}


def test_w8_every_kind_of_effect_that_waits_for_a_turn_has_a_row():
    kinds = [(giver, kind_of(name, until)) for giver, name, until in effects_with_an_until()]
    tabled = {kind for giver, kind in kinds if bare(giver) in ROWS}
    assert [each for each in kinds if each[1] not in tabled] == []


def test_w8_every_script_that_waits_for_a_turn_has_a_row():
    waiting = set()
    for path in Path(rules.features.__file__).parent.rglob("*.py"):
        for definition in ast.parse(path.read_bytes()).body:
            if "Until" in (node.id for node in ast.walk(definition) if isinstance(node, ast.Name)):
                waiting.add(bare(definition.name))
    assert waiting - ROWS == set()


def three_rounds(s, *firsts):
    """Each of these changes one round's orders."""
    for changes in (*firsts, {}, {}, {})[:3]:
        s.play(**BLOWS | changes)
    return tally(s)


@either_way
@anywhere
def test_w8_a_chain_of_stuns_costs_an_action_each(wins, mapped):
    s = Bout(MONK, wins, mapped=mapped)
    three_rounds(s, {"Ana": STUN}, {"Ana": STUN})
    s.play(**BLOWS)
    assert tally(s) == gives(lost=2, friend=2, user=2), "\n".join(s.stories)


@either_way
def test_w8_each_acid_arrow_burns(wins):
    s = Bout(mage("Acid Arrow"), wins)
    s.play(**BLOWS | {"Ana": order("acid arrow")})
    s.wins = True
    three_rounds(s, {"Ana": order("acid arrow")})
    assert "".join(s.stories).count("Victim, Acid Arrow") == 2


@either_way
@anywhere
@pytest.mark.parametrize("fate", ["dies", "leaves", "Delays", "is stunned"])
def test_w8_a_stun_takes_one_action_whatever_becomes_of_the_monk(fate, wins, mapped):
    s = Bout(MONK, wins, mapped=mapped)
    at_bo = BLOWS | {"Victim": order("slam", "Bo")}
    s.play(**at_bo | {"Ana": STUN})
    if fate == "leaves":
        s.do(c.Remove("Ana"))
    elif fate != "Delays":
        s.condition("Ana", "dead" if fate == "dies" else "stunned")
    del at_bo["Ana"]
    s.play(**at_bo)
    s.play(**at_bo)
    assert tally(s) == gives(lost=1, friend=1), "\n".join(s.stories)


@either_way
@pytest.mark.parametrize("name", ["Menacing Attack", "Vicious Mockery", "Sunbeam"])
def test_w8_a_delay_is_no_way_out_for_the_victim(name, wins):
    row = next(row for row in TABLE if row.name == name)
    s = Bout(row.ana, wins)
    for anas in (row.opening, BLOWS["Ana"], BLOWS["Ana"]):
        delays = len(s.stories) == (0 if wins else 1)
        s.give(**BLOWS | {"Ana": anas} | ({"Victim": order("delay", "")} if delays else {}))
        if delays:
            s.resolve()
            s.declare("Victim", "slam", "Ana")
        s.stories.append(s.round())
    assert tally(s)["hampered"] == 1


@anywhere
def test_w8_a_stun_in_a_late_wave_takes_the_next_action(mapped):
    s = Bout(MONK, True, mapped=mapped)
    s.give(**BLOWS | {"Ana": order("delay", "")})
    early = s.resolve()
    s.declare("Ana", **STUN)
    s.stories.append(f"{early}\n{s.round()}")
    s.play(**BLOWS)
    s.play(**BLOWS)
    assert (tally(s), s.rounds_with("Victim → ")) == (STUNNED, [1, 3])


@anywhere
def test_w8_a_readied_stun_falls_in_the_victims_turn_and_spares_its_next(mapped):
    s = Bout(MONK, True, mapped=mapped, victim={"attacks": 2})
    three_rounds(s, {"Ana": STUN | {"when": "Victim attacks"}, "Bo": WAIT})
    assert [story.count("Victim → ") for story in s.stories] == [1, 2, 2]
    assert tally(s) == gives(friend=1, user=1)


@anywhere
def test_w8_a_stun_by_an_opportunity_attack_ends_that_turn_and_spares_the_next(mapped):
    s = Bout(MONK, False, mapped=mapped)
    s.react("Ana", "stunning strike", "always")
    s.react("Bo", "opportunity attack", "never")
    s.play(Ana=WAIT, Bo=WAIT, Victim=order("slam", "Ana", move="away from Ana"))
    assert s.conditions("Victim") == ("stunned",)
    s.react("Ana", "stunning strike", "never")
    s.play(**BLOWS)
    s.play(**BLOWS)
    assert tally(s) == gives(friend=1, user=1)


def test_w8_a_stun_by_a_reaction_before_the_monks_action_ends_with_that_action():
    s = Bout(MONK, False)
    s.react("Ana", "stunning strike", "always")
    s.react("Bo", "opportunity attack", "never")
    s.give(Ana=order("delay", ""), Bo=order("delay", ""), Victim=order("dart", "Ana", move="M3"))
    s.resolve()
    s.react("Ana", "stunning strike", "never")
    s.declare("Ana", "slam", "Victim")
    assert "(advantage" in s.round()
    assert s.conditions("Victim") == ()


@either_way
@anywhere
def test_w8_the_monks_next_turn_includes_its_move_away(wins, mapped):
    s = Bout(MONK, wins, mapped=mapped)
    s.play(**BLOWS | {"Ana": STUN})
    assert "Victim → Ana" not in s.play(Ana=LEAVES, Bo=WAIT, Victim=order("slam", "Bo"))


def test_w8_a_stun_that_stops_a_dash_has_taken_that_action():
    s = Bout(MONK, True)
    assert three_rounds(s, {"Ana": STUN, "Victim": order("dash", "", move="P3")}) == STUNNED
    assert s.square("Victim") == "D3"


@pytest.mark.parametrize(
    ("first", "squares"),
    [
        (order("dart", "Ana", move="AN3", first="act"), ["L3", "R3"]),  # acted, and not yet moved
        (order("dash", "", move="AN3"), ["P3", "V3"]),
        (order("dart", "Ana"), ["H3", "L3"]),  # its turn is over
    ],
)
def test_w8_ray_of_frost_slows_one_move(first, squares):
    s = Bout(mage("Ray of Frost"), wins="move" in first and first["action"] == "dash")
    s.do(c.Place("Victim", "H3"))
    ends = []
    for anas, victims in ((order("ray of frost"), first), (WAIT, order("wait", "", move="AN3"))):
        s.play(Ana=anas, Bo=WAIT, Victim=victims)
        ends.append(s.square("Victim"))
    assert ends == squares


def test_w8_ray_of_frost_on_one_that_has_moved_and_not_acted_slows_its_next_move():
    s = Bout(mage("Ray of Frost"), True)
    s.do(c.Place("Victim", "H3"))
    s.give(Ana=order("delay", ""), Bo=WAIT, Victim=order("delay", "", move="J3"))
    s.resolve()
    s.declare("Ana", "ray of frost", "Victim")
    s.round()
    s.play(Ana=WAIT, Bo=WAIT, Victim=order("wait", "", move="AN3"))
    assert s.square("Victim") == "N3"


@either_way
def test_w8_a_stun_costs_one_round_of_legendary_actions(wins):
    lash = replace(SLAM, name="Lash", cost=Cost.LEGENDARY, legendary_price=1)
    s = Bout(MONK, wins, victim={"actions": (SLAM, lash), "legendary_actions": 1})
    for anas in (STUN, BLOWS["Ana"], BLOWS["Ana"]):
        s.give(**BLOWS | {"Ana": anas, "Victim": order("slam", "Ana", legendary="lash")})
        if s["Victim"].order is None:
            assert "but not its legendary actions" in s.stories[-1]
            assert "already used" in s.refused(s.declare, "Victim", "slam", "Ana")
            s.declare("Victim", target="Ana", legendary="lash")
        s.stories.append(s.round())
    assert [len(s.rounds_with("Victim → ", blow)) for blow in ("Slam", "Lash")] == [2, 2]


@either_way
@pytest.mark.parametrize("choice", ["always", "ask"])
def test_w8_reckless_by_standing_choice_exposes_for_one_round(choice, wins):
    s = Bout(hero("barbarian", 2), wins)
    s.react("Ana", "reckless attack", choice)
    story = s.play(**BLOWS | {"Ana": order("greataxe")})
    if s.prompt:
        s.stories[-1] = f"{story}\n{s.answer('Yes')}"
    s.react("Ana", "reckless attack", "never")
    s.play(**BLOWS)
    s.play(**BLOWS)
    assert len(s.rounds_with("Victim → ", "reckless")) == 1


@either_way
@anywhere
def test_w8_whoever_grovels_is_prone_for_the_turn_that_it_loses(wins, mapped):
    s = Bout(mage("Command"), wins, mapped=mapped)
    rises = {"Victim": order("slam", "Ana", move="stand")}
    s.play(**BLOWS | {"Ana": order("command", using="grovel")})
    if not wins:
        s.play(**BLOWS)
    assert (s.rounds_with("Bo → ", "prone"), tally(s)["lost"]) == ([len(s.stories)], 1)
    assert "disadvantage" not in s.play(**BLOWS | rises)


def test_w8_haste_that_runs_out_costs_the_next_turn_even_of_one_that_delayed():
    s = Bout(mage("Haste"), True)
    s.play(Ana=order("haste"))
    for _ in range(9):
        s.play()
    assert "lethargic" in s.stories[-1]
    assert not s.is_asked("Victim")


def test_w8_walking_through_a_stinking_cloud_costs_nothing():
    s = Bout(mage("Stinking Cloud"), True)
    s.do(c.Place("Victim", "K3"))
    s.play(Ana=order("stinking cloud", "R3"), Bo=WAIT, Victim=WAIT)
    story = s.play(Ana=WAIT, Bo=WAIT, Victim=order("dart", "Bo", move="P3"))
    assert story.index("Victim → Bo") < story.index("Round 3 begins") < story.index("retches")


@either_way
@anywhere
def test_w8_sentinel_stops_one_move(wins, mapped):
    s = Bout(hero("fighter", 4, feats="sentinel"), wins, mapped=mapped)
    flight = order("wait", "", move="away from Ana")
    s.play(Ana=WAIT, Bo=WAIT, Victim=flight)
    assert s.square("Victim") == "D3" if mapped else s["Victim"].engaged
    s.react("Ana", "opportunity attack", "never")
    s.play(Ana=WAIT, Bo=WAIT, Victim=flight)
    assert s["Victim"].space.x == 9 if mapped else not s["Victim"].engaged


@either_way
def test_w8_an_effect_on_its_own_source_lasts_for_that_ones_next_turn(wins):
    dazzle = Payload(effects=(Effect("poisoned", lasts=Until.ITS_TURN_ENDS),))
    strain = Action("Strain", Source.FEATURE, aim=Aim.SELF, payloads=(dazzle,))
    s = Bout(MONK, wins, victim={"actions": (SLAM, strain)})
    three_rounds(s, {"Victim": order("strain", "")})
    assert s.rounds_with("Victim → ", "poisoned") == [2]
