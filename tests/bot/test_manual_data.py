"""What the manual's written pages say of the packs and of the code's limits is so."""

import re
from pathlib import Path

import pytest

from bot import durations, workers
from bot.cli import serving
from bot.importers import archives, files
from bot.importers.characters import found, foundry_formulas, settling, shapes
from bot.importers.maps import backdrop, universal_vtt
from bot.importers.monsters import written
from bot.manual import rulebook
from bot.services import checks, deadlines, forecasts, letters, limits, privacy
from bot.settings import Settings
from bot.store import asked_rolls, characters, encounters, history
from rules.characters import checking, own
from rules.content import items, monster_names, overrides, spell_names
from rules.content import traps as trap_words
from rules.content.prose import actions, modifiers
from rules.dice import distributions, operators, parser
from rules.engine import traps
from rules.forecast import playing
from rules.grid.light import MAX_LAMPS
from rules.grid.tiles import MAX_SIDE, Tile
from rules.kernels import tape
from rules.mechanics.heights import MAX_HEIGHT
from rules.model import coins, inventory
from rules.model.fights import MAX_CREATURES
from rules.names import MAX_NAME, fold
from rules.packs import Feat, Spell, built_in, gear
from rules.packs.benefits import milestone
from rules.packs.entries import MAX_KEPT, SPECIES
from rules.primitives.compiling import compiled
from rules.rounds import waking
from rules.rounds.orders import options, reading, saying
from rules.terms import MAX_HP, Edition

DOCS = Path(__file__).parents[2] / "docs"

# Each phrase of a page, with the numbers that fill it.
FIGURES = {
    "between-fights": [
        ("up to {} named in `who`", checks.MOST_ASKED),
        ("keeps its latest {}.", asked_rolls.KEPT),
    ],
    "characters": [
        (
            "up to {} MB, with no list of over {} entries",
            files.MAX_BYTES >> 20,
            shapes.MOST_ENTRIES,
        ),
        ("up to {} entries and {} characters", own.MAX_OWN, own.MAX_OWN_CHARACTERS),
        ("Past {} characters", settling.MOST_READ),
        ("first {} weapons", found.MOST_WEAPONS),
        ("formulas of up to {} characters", foundry_formulas.LONGEST),
    ],
    "dice": [
        ("A character has up to {},", checking.MAX_ENTRIES),
        ("| Characters | {} |", parser.MAX_LENGTH),
        ("| Dice | {}, and {} counting", tape.MAX_DICE, tape.MAX_FACES),
        ("| Sides | {} |", operators.MAX_SIDES),
        ("| Depth of brackets | {} |", parser.MAX_DEPTH),
        ("| Repeats | {},", parser.MAX_REPEATS),
        ("up to {} million rolls", distributions.MAX_ROLLS // 10**6),
    ],
    "exploring": [
        ("A friend within {} feet", waking.ALARM),
        ("A map holds {}, of up to {} squares", traps.MAX_TRAPS, traps.MAX_SQUARES),
        ("and {} characters each", trap_words.MAX_TEXT),
    ],
    "forecast": [
        ("after {} more rounds", playing.MOST_ROUNDS),
        ("{} living creatures and {} fights", playing.MOST_CREATURES, forecasts.MOST_FIGHTS),
        ("after about {} seconds of processor time", forecasts.WORK_SECONDS),
        ("at most {} others", forecasts.MOST_QUEUED - 1),
        ("leave {} minutes after", workers.WARM_SECONDS // 60),
    ],
    "game-masters": [("up to {} deep", history.UNDO_DEPTH)],
    "height": [("From 0 to {} feet", MAX_HEIGHT)],
    "homebrew": [
        ("{} files, whose JSON comes to {} MB", archives.MAX_FILES, archives.MAX_UNPACKED >> 20),
        ("up to {} with those in use", MAX_KEPT),
    ],
    "hosting": [
        ("one a core, up to {} |", workers.MOST_BY_DEFAULT),
        ("| `REQUESTS_PER_SECOND` | `{}` |", Settings.model_fields["requests_per_second"].default),
        ("in hand up to {} seconds", serving.FINISH_SECONDS),
    ],
    "items": [
        ("a bonus of up to {}.", gear.MAX_BONUS),
        ("| Kinds of item in an inventory | {} |", inventory.MAX_ITEMS),
        ("| Of one kind | {} |", inventory.MAX_COUNT),
        ("| Attuned items | {} |", inventory.MAX_ATTUNED),
        ("| Coins of one metal | {} |", coins.MAX_COINS),
        ("| Save DC | {} | {} | {} | {} | {} |", *sorted({dc for dc, _ in items._SCROLL_NUMBERS})),
        ("| +{} | +{} | +{} | +{} | +{} |", *sorted({hit for _, hit in items._SCROLL_NUMBERS})),
    ],
    "local-table": [("at most {} days", durations.MAX_DAYS)],
    "maps": [
        ("at most {}×{} squares", MAX_SIDE, MAX_SIDE),
        ("line ends, and up to {} MB", files.MAX_BYTES >> 20),
        ("{} wall points", universal_vtt.MAX_POINTS),
        ("{} portals, {} lights", universal_vtt.MAX_PORTALS, MAX_LAMPS),
        ("picture of {} million pixels", backdrop.MAX_PIXELS // 10**6),
        ("at most {} pixels a side", backdrop.STORED_SIDE),
    ],
    "monsters": [
        ("1 to {}, and 0 to {}.", MAX_HP, overrides.MAX_AC),
        ("| File | {} MB |", files.MAX_BYTES >> 20),
        ("| Monsters in a file | {} |", written.MAX_MONSTERS),
        ("for a monster | {} |", written.MAX_ENTRIES),
        ("in one trait or action | {};", actions.MAX_TEXT),
    ],
    "plain-words": [("{} characters a message", saying.MAX_MESSAGE)],
    "players": [
        ("{} modifiers, each of up to {} dice", options.MOST_MODIFIERS, modifiers.MOST_DICE),
        ("than a d{}, and {} besides", modifiers.MOST_SIDES, modifiers.MOST_FLAT),
    ],
    "privacy": [
        ("keeps its last {} fights", encounters.ENDED_KEPT),
        ("erased {} days after", privacy.SERVER_KEPT.days),
    ],
    "rounds": [
        ("{} creatures on up to {}×{} squares", MAX_CREATURES, MAX_SIDE, MAX_SIDE),
        ("up to {} characters, and each part of an order up to {}.", MAX_NAME, reading.MAX_TEXT),
        ("from 1 minute to {} days", deadlines.LONGEST.days),
        ("After {} deadlines", deadlines.MOST_LAPSES),
    ],
    "storage": [
        ("after {} seconds with no such change", letters.LULL.seconds),
        ("{} at once, then {} a second", limits.BURST, limits.PER_SECOND),
        ("{} for a member* and {} in all", limits.OWN_CHARACTERS.most, limits.CHARACTERS.most),
        ("| Homebrew monsters* | {} in", limits.MONSTERS.most),
        ("| Campaigns* | {} on", limits.CAMPAIGNS.most),
        ("{} on a server, with {} MB", limits.FIGHTS.most, limits.BACKDROP_MEGABYTES.most),
        ("{} in a campaign, with {} MB", limits.SAVED_FIGHTS.most, limits.SAVED_MEGABYTES.most),
        ("| Undo | {} steps", history.UNDO_DEPTH),
        ("Its last {} changes", history.REVISIONS_KEPT),
        ("campaign's last {}.", encounters.ENDED_KEPT),
        ("go after {} days", privacy.UNDO_KEPT.days),
        ("character's last {}.", characters.AWARDS_KEPT),
    ],
}


def page(name):
    return (DOCS / f"{name}.md").read_text("utf-8")


def section(name, heading):
    return re.search(rf"(?ms)^#+ {re.escape(heading)}\n(.*?)(^#+ |\Z)", page(name))[1]


def first_cells(text):
    """Of the first table."""
    table = re.search(r"(?m)^\|---.*\n((\|.*\n)+)", text)[1]
    return re.findall(r"(?m)^\| (.*?) \|", table)


def named_in(cells):
    return {fold(name) for cell in cells for name in cell.split(", ")}


def features(edition=Edition.E2014):
    return built_in(edition).offered(Feat).values()


def species(edition=Edition.E2014):
    return {feature.name for feature in features(edition) if feature.chosen == SPECIES}


def unnamed(names, text):
    """A list may shorten names that share a word, as in “air, earth and fire genasi”."""
    words = set(re.findall(r"[\w-]+", text.lower()))
    return [name for name in names if not words.issuperset(name.lower().split())]


@pytest.mark.parametrize("name", FIGURES)
def test_the_figures_are_those_of_the_code(name):
    text = " ".join(page(name).split())
    phrases = [phrase.format(*(f"{n:,}" for n in numbers)) for phrase, *numbers in FIGURES[name]]
    assert [phrase for phrase in phrases if phrase not in text] == []


def test_the_counts_of_monsters_and_spells_are_those_of_the_srds():
    assert f"the {len(monster_names())} monsters of SRD 5.1" in page("monsters")
    srd = map(built_in().spell, spell_names())
    assert f"{sum(spell.narrated for spell in srd)} need not hold up a round" in page("spells")


def test_every_class_and_subclass_has_a_row():
    reached = {milestone(text)[:2] for feature in features() for text in feature.gained}
    beyond = section("beyond-the-srd", "What is built in").partition("| Subclass |")[2]
    subclasses = first_cells(section("classes", "Subclasses"))
    subclasses += [cell.partition(": ")[2] for cell in first_cells(beyond)]
    assert named_in(first_cells(section("classes", "Classes"))) == {fold(c) for c, _ in reached}
    assert named_in(subclasses) == {fold(subclass) for _, subclass in reached if subclass}


def test_every_species_has_a_row():
    rows = [first_cells(section("species", each)) for each in ("From the SRD", "Others, by name")]
    colours = {name for name in species() if name.endswith(" Dragonborn")}
    assert unnamed(species() - colours, str(rows)) == []
    assert (
        unnamed(species(Edition.E2024) - species(), section("editions", "Species and feats")) == []
    )


def test_every_mastery_has_a_row():
    keys = (feature.key for feature in features(Edition.E2024) if feature.key.endswith(" mastery"))
    masteries = {fold(key.split()[0]) for key in keys} - {"weapon", "spell", "chemical"}
    assert named_in(first_cells(section("editions", "Weapon masteries"))) == masteries


def test_every_reaction_spell_is_named():
    spells = built_in().offered(Spell).values()
    reactions = [spell.name for spell in spells if spell.time == "reaction"]
    assert reactions
    assert unnamed(reactions, section("spells", "Reactions")) == []


@pytest.mark.parametrize("name", ["classes", "species"])
def test_a_standing_choice_has_the_default_that_is_shown(name):
    shown = re.findall(r"(?:\||[,;.]) ([A-Z][\w' -]+?) \((always|ask|never)\)", page(name))
    entries = [(built_in().find_passive(title), default) for title, default in shown]
    defaults = {entry.key: default for entry, default in entries if entry}
    assert defaults
    assert {key: compiled(built_in(), key).standing for key in defaults} == defaults


def test_every_house_rule_with_a_2024_ruling_is_named():
    named = re.findall(r"\b[GWSC]\d+\b", section("editions", "Where the house rules meet 2024"))
    assert set(named) == {rule.id for rule in rulebook.all_rules().values() if rule.revised}


def test_every_kind_of_square_has_a_row():
    rows = first_cells(section("maps", "Text"))
    assert set(rows) == {f"`{tile}`" for tile in Tile}


def test_every_setting_has_a_row_and_a_line_in_the_example_file():
    names = [name.upper() for name in Settings.model_fields]
    example = (DOCS.parent / ".env.example").read_text("utf-8")
    assert first_cells(section("hosting", "Settings")) == [f"`{name}`" for name in names]
    assert set(re.findall(r"(?m)^#?(\w+)=", example)) >= set(names)
