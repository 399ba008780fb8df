"""/homebrew, as a GM and the players meet it."""

import json
import re
import tomllib
from pathlib import Path

import pytest

from bot.store.shelf import Shelf
from bot.ui import homebrew_packs, stat_blocks
from rules import content
from rules.packs import KINDS, built_in, pack_of, read_pack
from tests.support.forking import wego
from tests.support.keepsakes import SCENES

PACK = """
[spell."rime grip"]
text = "Frost closes on one creature."
level = 1
range = 30
duration = "1 minute"
save = "con"
damage = "2d6 cold"
effects = "rime grip"

[condition."rime grip"]
modifiers = { on = "ac", add = -2 }

[condition.warded]
modifiers = { on = "ac", add = 2 }

[feature."sea legs"]
note = "A pitching deck is never difficult ground."

[feature."lurker's patience"]
secret = true
modifiers = { on = "initiative", add = 5 }
"""
ODD = "Every clock in the house confesses."


@pytest.fixture
async def brew(table, tmp_path):
    (tmp_path / "pack.toml").write_text(PACK)
    await table.play("gm: /campaign new\ngm: /homebrew import file:pack.toml")
    return table


async def stored(table):
    return (await table.export())["campaigns"][0]["homebrew"]


def file_in(out):
    return Path(out.files[0]).read_text(encoding="utf-8")


def pack_in(out):
    return tomllib.loads(file_in(out))


async def test_add_says_privately_what_it_will_play_and_names_once_what_it_will_not(brew):
    out = await brew.play(
        f'gm: /homebrew add kind:spell name:Knell text:"Necromancy cantrip. Range: 60 feet. {ODD}"'
    )
    assert not out.public
    assert "Added the spell **Knell**" in out
    assert "60 ft" in out
    assert out.text.count(ODD) == 1
    assert f"❗ {ODD}" in out


async def test_a_form_opens_without_text_and_a_refusal_keeps_what_was_typed(brew):
    out = await brew.play(
        f"""
        gm: /homebrew add kind:spell name:"Knell_2"
        gm: fill "Rule" "*{ODD}* @here"
        gm: press "Edit"
        """,
        refusals=True,
    )
    assert "level" in out.refusal
    assert "Knell_2" in out.line(3)
    assert f"*{ODD}* @here" in out.line(3)
    assert "Added" in await brew.play(f'gm: fill "Rule" "Necromancy cantrip. {ODD}"')
    assert ODD in await brew.play("gm: /homebrew add kind:spell name:knell_2")


async def test_a_gm_of_two_campaigns_reaches_the_form_from_a_dm(brew):
    out = await brew.play(f"""
        channel west
        gm: /campaign new name:West
        gm (dm): /homebrew add kind:feature name:Knack
        gm (dm): press "West"
        gm (dm): press "Edit"
        gm: fill "Rule" "{ODD}"
        gm: /homebrew list
    """)
    assert "Knack" in out.line(7)
    assert "knack" not in (await stored(brew))["feature"]


async def test_an_import_counts_what_arrived_and_a_second_replaces_it(brew):
    first = brew.history.text
    assert "Imported 1 spell, 2 features and 1 condition." in first
    assert "You rule on some or all of 1: Sea Legs." in first
    assert "The bot plays 3 whole" in first
    before = await stored(brew)
    assert "Replaced 4 of your own" in await brew.play("gm: /homebrew import file:pack.toml")
    assert await stored(brew) == before


async def test_a_bad_entry_is_named_with_its_field_and_nothing_arrives(brew, tmp_path):
    (tmp_path / "bad.toml").write_text(
        '[feature.a]\nnote = "x"\n[spell.b]\nlevel = 1\nrange = "far"'
    )
    assert "spell.b, range" in await brew.refused("gm: /homebrew import file:bad.toml")


async def test_show_gives_an_entry_with_its_conditions_and_it_imports_unchanged(brew):
    before, out = await stored(brew), await brew.play("gm: /homebrew show name:rime")
    assert {kind: list(table) for kind, table in pack_in(out).items()} == {
        "spell": ["rime grip"],
        "condition": ["rime grip"],
    }
    assert '"2d6 cold"' in out
    await brew.play(f'gm: /homebrew import file:"{out.files[0]}"')
    assert await stored(brew) == before


def test_every_built_in_entry_is_shown_as_a_pack_that_changes_nothing():
    ruleset = built_in()
    offered = [entry for kind in KINDS.values() for entry in ruleset.offered(kind).values()]
    packs = [read_pack(homebrew_packs.of_built_in(entry, ruleset)[0]) for entry in offered]
    shown = pack_of(entry for pack in packs for entry in pack.entries)
    imported = Shelf.of(Shelf().taking(shown)).ruleset
    for entry in offered:
        before, after = (
            each.model_dump(exclude={"title", "aliases"})
            for each in (entry, imported.earlier(entry))
        )
        assert before == after, entry.id


async def test_show_says_what_it_leaves_out_of_a_built_in_entry(brew):
    out = await brew.play("gm: /homebrew show name:polymorph")
    assert "`script`" in out
    assert "script" not in file_in(out)
    out = await brew.play("gm: /homebrew show name:bane")
    assert "baned" in pack_in(out)["condition"]
    await brew.play(f'gm: /homebrew import file:"{out.files[0]}"')
    assert "baned" not in (await stored(brew))["condition"]


async def test_removing_an_override_restores_the_built_in_entry(brew, tmp_path):
    (tmp_path / "p.toml").write_text('[spell.fireball]\ntitle = "Sunball"\ndamage = "3d12 fire"')
    assert "built-in" in await brew.play("gm: /homebrew import file:p.toml")
    assert "3d12 fire" in await brew.play("ana: /lookup name:fireball")
    assert "built-in spell again" in await brew.play("gm: /homebrew remove name:fireball")
    for name in ("fireball", "sunball"):
        assert "8d6" in await brew.play(f"ana: /lookup name:{name}")
    assert "ball" not in await brew.play("gm: /homebrew list")
    assert "fireball" not in pack_in(await brew.play("gm: /homebrew export"))["spell"]


async def test_taking_a_built_in_conditions_name_says_what_else_changes(brew):
    out = await brew.play(f'gm: /homebrew add kind:condition name:Baned text:"{ODD}"')
    assert "built-in one's place, in Bane too" in out


async def test_an_export_takes_entries_and_monsters_to_another_campaign(brew):
    await brew.play(f'gm: /homebrew import file:"{SCENES / "lurker.txt"}"')
    out = await brew.play("gm: /homebrew export")
    await brew.play("channel west\ngm: /campaign new")
    for file in out.files:
        await brew.play(f'gm: /homebrew import file:"{file}"')
    here, there = (await brew.export())["campaigns"]
    assert here["bestiary"]
    assert (here["homebrew"], here["bestiary"]) == (there["homebrew"], there["bestiary"])


@pytest.mark.parametrize("name", ["Adult Bronze Dragon", "Knight", "Lich", "Gargoyle", "Wight"])
def test_a_monster_is_written_as_a_stat_block_that_reads_back(name):
    sheet = content.customised(content.monster(name), name="Guest")
    assert stat_blocks.reads_back(sheet)


async def test_monsters_are_listed_shown_and_removed(brew):
    await brew.play(f'gm: /homebrew import file:"{SCENES / "lurker.txt"}"')
    (name,) = (each["name"] for each in (await brew.export())["campaigns"][0]["bestiary"])
    assert f"1 monster:** {name}" in await brew.play("gm: /homebrew list")
    shown = await brew.play(f'gm: /homebrew show name:"{name}"')
    assert "Hit Points" in file_in(shown)
    await brew.play(f'gm: /homebrew remove name:"{name}"')
    assert "monster" not in await brew.play("gm: /homebrew list")


async def test_removing_a_spell_retires_its_own_condition_and_stops_offering_both(brew):
    assert await brew.complete("ana: /character spell name:rime") == ["Rime Grip"]
    assert "still works" in await brew.play("gm: /homebrew remove name:rime")
    assert "Rime" not in await brew.play("gm: /homebrew list")
    for line in ("ana: /character spell name:", "gm: /condition add:", "gm: /lookup name:"):
        assert "Rime Grip" not in await brew.complete(f"{line}rime")
    assert "no longer offered" in await brew.play('ana: /lookup name:"rime grip"')
    assert "spell" not in pack_in(await brew.play("gm: /homebrew export"))


@pytest.mark.parametrize(
    "command",
    ["add kind:item name:x", "add kind:item name:x text:y", "import file:pack.toml", "list",
     "show name:warded", "remove name:warded", "export"],
)  # fmt: skip
async def test_it_is_all_the_gms(brew, command):
    assert "Only a GM" in await brew.refused(f"ana: /homebrew {command}")


async def test_players_look_up_and_are_offered_all_but_what_is_secret(brew):
    page = await brew.play("ana: /lookup name:rime")
    assert "Frost closes on one creature." in page
    assert "2d6 cold" in page
    assert "Warded" in await brew.complete("ana: /condition add:ward")
    assert "Sea Legs" in await brew.complete("ana: /character edit feats:sea")
    for line in ("/lookup name:", "/character edit feats:", "/homebrew show name:"):
        assert "Lurker's Patience" not in await brew.complete(f"ana: {line}lurker")
    assert "Patience" not in await brew.refused('ana: /lookup name:"lurker\'s patience"')
    assert "initiative" in (await brew.play("gm: /lookup name:lurker")).text.lower()


SECRETS = """
[feature.voidborn]
secret = true
chosen = "species"

[feature."void stance"]
secret = true
gained = "fighter (voidblade) 3"

[feature."void hide"]
secret = true
modifiers = { on = "ac", add = 7 }
"""


async def test_no_slip_or_file_of_a_players_reaches_what_is_secret(brew, tmp_path):
    (tmp_path / "secrets.toml").write_text(SECRETS)
    await brew.play("gm: /homebrew import file:secrets.toml")
    create = "ana: /character create name:Ana class:fighter level:3"
    sheet = await brew.play(f"{create} subclass:voidblad feats:unplayed void hide")
    assert "**AC** 18" in sheet
    assert "voidblade" not in sheet.text.lower()
    own = json.dumps({"feature": {"void hide": {"replaces": True}}})
    for fields in ({"species": "voidborn"}, {"feats": ["metamagic: void hide"]}, {"own": own}):
        build = {"name": "Bo", "classes": [{"name": "fighter", "level": 1}], **fields}
        file = {"format": "wego-character", "version": 1, "build": build, "xp": "0"}
        (tmp_path / "bo.json").write_text(json.dumps(file))
        assert "Only the GM" in await brew.refused("bo: /character import file:bo.json")


async def test_the_gm_is_told_when_our_own_file_brings_rules(brew, tmp_path):
    spite = {"replaces": True, "triggers": {"on": "is hit", "damage": "9d6 fire"}}
    build = {"name": "Bo", "classes": [{"name": "fighter", "level": 1}]}
    for own in ("", json.dumps({"feature": {"spite": spite}})):
        file = {"format": "wego-character", "version": 1, "build": build | {"own": own}, "xp": "0"}
        (tmp_path / "bo.json").write_text(json.dumps(file))
        out = await brew.play("bo: /character import file:bo.json")
        assert ("brought rules of its own" in out.public) == bool(own)
    assert "9d6" in await brew.play("gm: /homebrew show name:Bo")


NAMESAKES = """
[feature.anyone]
actions = { name = "Zap", range = 30, damage = "3 fire" }

[feature."knows the way"]
modifiers = { on = "ac", add = 1 }
"""


async def test_homebrew_with_the_name_of_a_script_or_a_lasting_spell_is_only_its_bearers(
    brew, tmp_path
):
    (tmp_path / "namesakes.toml").write_text(NAMESAKES)
    out = await brew.play("""
        gm: /homebrew import file:namesakes.toml
        gm: /fight start name:Cellar
        ana: /character create name:Ana class:wizard level:3 feats:knows the way
        ana: /character spell name:darkness
        ana: /join
        gm: /fight add monster:ogre
        gm: /condition target:Ogre add:darkness effect:-5 to AC
        ana: /declare action:darkness target:ogre
        gm: /declare who:ogre action:dodge
        gm: /resolve
    """)
    assert "20/20 HP · AC 13 · *concentrating*" in out.line(10)
    assert "healthy · *darkness*" in out.line(10)
    assert "no action of Ana's" in await brew.refused("ana: /declare action:zap target:ogre")


async def test_a_character_takes_its_homebrew_along_or_is_told_what_is_lacking(brew):
    out = await brew.play("""
        ana: /character create name:Ana class:wizard level:3 feats:"sea legs"
        ana: /character spell name:rime
        ana: /character export
        channel west
        gm: /campaign new
    """)
    assert "Sea Legs" in out.line(1)
    assert "Rime Grip" in out.line(2)
    arrive = f'ana: /character import file:"{out.files[0]}"'
    told = await brew.play(arrive)
    assert "spells that this campaign lacks:** Rime Grip" in told
    assert "feats that this campaign lacks:** Sea Legs" in told
    assert "lacks" not in await brew.play(f"gm: /homebrew import file:pack.toml\n{arrive}")
    here, there = (await brew.export())["characters"]
    assert here["build"] == there["build"]


async def test_a_sheet_follows_a_new_title_and_keeps_what_is_removed(brew, tmp_path):
    retitled = PACK.replace("level = 1", 'level = 2\ntitle = "Hoarfrost"')
    (tmp_path / "p.toml").write_text(retitled.replace("note =", 'title = "Old Salt"\nnote ='))
    out = await brew.play("""
        ana: /character create name:Ana class:wizard level:3 feats:"sea legs"
        ana: /character spell name:rime
        gm: /homebrew import file:p.toml
        gm: /homebrew remove name:"rime grip"
        gm: /homebrew remove name:"old salt"
        restart
        ana: /character show
    """)
    assert re.search(r"Level 2.*Hoarfrost", out.line(7).text)
    assert "Old Salt" in out.line(7)
    for name in ("Hoarfrost", "Old Salt"):
        assert await brew.complete(f'ana: /character remove name:"{name}"') == [name]
        assert f"Removed** {name}" in await brew.play(f'ana: /character remove name:"{name}"')


async def test_a_spell_is_cast_and_its_edit_waits_for_the_next_round(brew, tmp_path):
    (tmp_path / "p.toml").write_text(PACK.replace("2d6", "3d6").replace("add = -2", "add = -4"))
    cast = """
        ana: /declare action:"rime grip" target:Ogre
        gm: /declare who:Ogre action:dodge
    """
    out = await brew.play(f"""
        gm: /fight start
        ana: /character create name:Ana class:wizard level:3
        ana: /character spell name:rime
        ana: /join
        gm: /fight add monster:ogre hp:50 ac:15
        dice d20 2
        dice d6 3 {cast}
        gm: /homebrew import file:p.toml
        gm: /resolve step:true
        restart
        gm: /resolve
    """)
    assert "from its next round" in out
    assert (await brew.fight())["round"] == 2
    assert [(await brew.creature("Ogre"))[each] for each in ("hp", "ac")] == [44, 11]
    await brew.play(f"{cast}    gm: /resolve")
    assert (await brew.creature("Ogre"))["hp"] == 35


async def test_a_prompt_that_is_open_is_answered_with_the_entry_that_asked(brew, tmp_path):
    for less in (3, 9):
        (tmp_path / f"{less}.toml").write_text(
            '[feature.roll]\nstanding = "ask"\n'
            f'triggers = {{ on = "would take damage", cost = "reaction", reduce = {less} }}'
        )
    blow = """
        ana: /declare action:search
        gm: /declare who:Ogre action:greatclub target:Ana
        gm: /resolve"""
    await brew.play(f"""
        gm: /fight start
        gm: /homebrew import file:3.toml
        ana: /character create name:Ana class:fighter level:3 hp:60 ac:10 feats:roll
        ana: /join
        gm: /fight add monster:ogre
        dice d20 12
        dice d8 4 {blow}
        gm: /homebrew import file:9.toml
        restart
        ana: press "Yes"
    """)
    assert (await brew.creature("Ana"))["hp"] == 60 - 9
    await brew.play(f'{blow}\n        ana: press "Yes"')
    assert (await brew.creature("Ana"))["hp"] == 60 - 9 - 3


async def test_a_condition_outlasts_its_removal_and_a_restart_and_a_label_stays_bare(
    brew, tmp_path
):
    (tmp_path / "p.toml").write_text('[condition.soaked]\nmodifiers = { on = "ac", add = -5 }')
    await brew.play("""
        ana: /character create name:Ana class:fighter level:3 ac:10
        gm: /condition target:Ana add:"warded, label soaked"
        gm: /homebrew import file:p.toml
        gm: /homebrew remove name:warded
        restart
        gm: /fight start
        ana: /join
    """)
    assert (await brew.creature("Ana"))["ac"] == 12
    await brew.play("gm: /condition target:Ana add:soaked")
    assert (await brew.creature("Ana"))["ac"] == 7


async def test_names_and_text_stay_inert(brew):
    wild = "@everyone **x** <@1> `"
    out = await brew.play(f"""
        gm: /homebrew add kind:feature name:"{wild}" text:"{wild}`` https://a.example"
        gm: /homebrew list
        gm: /homebrew show name:"{wild}"
        ana: /lookup name:"{wild}" share:true
        gm: /homebrew remove name:"{wild}"
    """)
    assert not out.pings
    for live in ("@everyone", "**x**", "<@1>", "```", "://"):
        assert live not in out


def test_pack_check_names_every_fault_and_exits_with_1(tmp_path):
    def check(text):
        (tmp_path / "p.toml").write_text(text)
        return wego("pack", "check", tmp_path / "p.toml")

    sound = check(PACK)
    assert (sound.returncode, "is sound: 5 entries" in sound.stdout) == (0, True)
    bad = check("".join(f"[spell.s{n}]\nlevel = 12\n" for n in range(12)))
    assert bad.returncode == 1
    assert all(f"spell.s{n}, level: " in bad.stderr for n in range(12))
