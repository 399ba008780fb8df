"""Any pack that is accepted can be played: seeded packs in seeded fights, stored throughout."""

import random
import re
from contextlib import suppress
from dataclasses import replace

import pytest

from rules import views
from rules.characters import CLASS_NAMES
from rules.content import monster
from rules.mechanics.effects import add_effect
from rules.mechanics.scene import Scene
from rules.mechanics.states import is_hidden
from rules.mechanics.status import attack_count, max_hp
from rules.model import MAX_HP, Ability, Choice, Effect, Spellcasting
from rules.model import commands as c
from rules.packs import built_in, pack_from
from rules.refusals import Refusal
from tests.properties.test_random_fights import Referee
from tests.support.content import taught
from tests.support.fight import GM, Skirmish, open_ground
from tests.support.packs import CONDITIONS, FEATURES, SPELLS, Inventor

LURKER = "Lurker"


class Brewery(Referee):
    """Everyone has some of the pack, and one of them lies hidden and does nothing.

    The pack changes some built-in entries too.
    """

    def __init__(self, rng):
        super().__init__(rng)
        inventor, ours = Inventor(rng), built_in()
        tables = inventor.tables()
        scripted = [spell for spell in ours.spells.values() if spell.performer or spell.rider]
        passives = [entry for entry in ours.passives.values() if not entry.internal]
        changed = [*rng.sample(scripted, 2), *rng.sample(passives, 2)]
        for entry in changed:
            tables[entry.kind][entry.key] = inventor.override(entry)
        self.spells = [*SPELLS[:2], *(entry.key for entry in changed[:2])]
        self.features = [*FEATURES, "charm", *(e.key for e in changed if e.kind == "feature")]
        self.marks = [*CONDITIONS, *(e.key for e in changed if e.kind == "condition")]
        self.pack = pack_from(tables)
        self.rules = replace(self.rules, ruleset=built_in().layered(self.pack))
        self.fight = self.fight.under(self.rules)
        self.lurks = True

    def schooled(self, sheet):
        spells = tuple(self.rules.ruleset.spells[key].name for key in self.spells)
        magic = Spellcasting(Ability.INT, 13, 5, 5, 9, spells, pool="")
        features = (*sheet.features, *self.rng.sample(self.features, 3))
        return replace(sheet, max_hp=60, features=features, spellcasting=(magic,))

    def do(self, command, actor=GM):
        if isinstance(command, c.Join | c.AddMonsters):
            command = replace(command, sheet=self.schooled(command.sheet))
        told = super().do(command, actor)
        lurker = next((each for each in self.fight.creatures if each.name == LURKER), None)
        # Reacting gives it away at once, though the step that is paused has not stored that.
        reacts = self.prompt and re.match(f"{LURKER} (hits|misses|is casting)", self.prompt.text)
        self.lurks &= lurker is None or (is_hidden(lurker) and not reacts)
        if self.lurks and lurker:
            assert LURKER not in self.heard_by()
            assert LURKER not in repr(views.fight_view(self.fight, None))
            for hero in (each for each in self.fight.creatures if each.owner):
                assert LURKER not in self.heard_by(hero.name)
            assert not (self.prompt and self.prompt.member and LURKER in repr(self.prompt))
        return told

    def gather(self):
        for name in ("Ana", "Bo"):
            with suppress(Refusal):  # the map may have no room
                self.hero(name, self.rng.choice(CLASS_NAMES), self.rng.randint(1, 20))
        self.attempt(c.AddMonsters(monster("orc"), 2))
        self.attempt(c.AddMonsters(replace(monster("wolf"), name=LURKER), hidden=True))
        scene = Scene(self.fight, self.dice)
        for creature in self.fight.creatures:
            add_effect(scene, creature.id, Effect(self.rng.choice(self.marks)))
        self.fight = scene.freeze()
        for creature in self.fight.creatures:
            self.attempt(c.Place(creature.name, self.anywhere()))
            for reaction in views.reaction_views(self.fight, GM, creature.name):
                self.react(creature.name, reaction.name, self.rng.choice(list(Choice)))

    def anyone(self):
        return self.rng.choice([each.name for each in self.fight.creatures if each.name != LURKER])

    def give_orders(self):
        for creature in self.fight.creatures:
            if creature.name == LURKER:
                self.attempt(c.Skip(LURKER))
                continue
            if self.rng.random() < 0.7:
                with suppress(Refusal):
                    draft = self.random_draft(creature.name)
                    action = self.sometimes(0.5, *self.spells, otherwise=draft.action)
                    order = c.Declare(replace(draft, action=action), creature.name)
                    self.do(order, self.player(creature.name))
            if self[creature.name].order is None:
                self.attempt(c.FillIn(creature.name))


def play(seed):
    table = Brewery(random.Random(seed))
    table.gather()
    for _ in range(3):
        table.play_round()
        views.fight_view(table.fight, GM)
    table.attempt(c.Rest(table.rng.choice(("short", "long"))))
    table.do(c.End())
    return table


@pytest.mark.parametrize("seed", range(8))
def test_a_random_pack_never_crashes_stalls_or_shows_a_hidden_creature(seed):
    assert play(seed).fight.ended


def crowd(fields, count):
    s = Skirmish(open_ground(), reload=True, ruleset=taught(f"[feature.spite]\n{fields}"))
    s.dummy(count=count, sheet={"features": ("spite",)})
    return s


SPITE = '{ on = "takes damage", within = 100, damage = 1 }'


def test_two_triggers_that_set_each_other_off_end():
    s = crowd(f"triggers = {SPITE}", 2)
    s.hp("Dummy 1", "-5")
    assert (s.wounds("Dummy 1"), s.wounds("Dummy 2")) == (6, 1)


def test_a_long_chain_of_triggers_is_cut_and_the_gm_is_told():
    assert "too much has set it off" in crowd(f"triggers = {SPITE}", 20).hp("Dummy 1", "-5")


def test_so_is_a_flood_of_triggers_that_set_nothing_off():
    trigger = '{ on = "turn starts", within = 100, temp_hp = 1 },'
    assert "too much has set it off" in crowd(f"triggers = [{trigger * 12}]", 15).round()


@pytest.mark.parametrize(("times", "hp", "attacks"), [(0, 1, 1), (10, MAX_HP, 20)])
def test_no_modifier_takes_a_number_past_what_can_be_played(times, hp, attacks):
    modifier = f'{{ on = ["max hp", "attacks"], times = {times} }},'
    s = crowd(f"modifiers = [{modifier * 24}]", 1)
    assert (max_hp(s["Dummy"]), attack_count(s["Dummy"])) == (hp, attacks)


def test_what_only_counts_as_prone_crawls_away_and_does_not_stand():
    s = Skirmish(open_ground(), ruleset=taught('[feature.legless]\nimplies = "prone"'))
    s.dummy("Ana", at="B2", side="party", sheet={"features": ("legless",)})
    s.dummy(at="A2")
    s.react("Dummy", "opportunity attack", "never")
    s.declare("Ana", move="E2")
    assert "stands" not in s.round()
    assert s.square("Ana") == "E2"


def test_a_zone_that_ends_as_it_is_cast_is_not_laid():
    s = crowd('triggers = { on = "gains a condition", to = "self", effects = "stunned" }', 1)
    magic = Spellcasting(Ability.INT, 13, 5, 5, 9, ("Web",), pool="")
    s.dummy("Mage", side="party", sheet={"features": ("spite",), "spellcasting": (magic,)})
    s.declare("Mage", "web", "Dummy")
    assert "casts Web" in s.round()
    assert not s.fight.castings
