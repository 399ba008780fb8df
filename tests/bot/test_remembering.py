"""Remember this: a ruling becomes homebrew, and the round does not stop for it again."""

from pathlib import Path

import pytest

PACK = """
[spell."Mind Thorn"]
level = 1
range = 60
duration = "1 minute"
concentration = true
text = "A barb of regret lodges in one mind."

[spell."Ember Rain"]
level = 1
range = 60
area = { shape = "sphere", size = 10 }
text = "Embers fall on all in the area, and more of them at higher levels."

[spell."Rime Dart"]
level = 0
range = 60
save = "dex"
damage = "2 cold"
ruling = "Its fingers go numb."

[spell.Spark]
level = 0
range = 60
text = "A spark leaps out. It is brighter at 5th level, and at 11th level."

[feature.Spite]
triggers = { on = "takes damage", ruling = "Whoever hurt it is sorry." }
"""
BEAST = """
{name}
Medium beast, unaligned
Armor Class 10
Hit Points 200 (20d8)
Speed 30 ft.
STR DEX CON INT WIS CHA
10 (+0) 10 (+0) 10 (+0) 10 (+0) 10 (+0) 10 (+0)
Senses passive Perception 10
Challenge 1 (200 XP)
Actions
Lick. Melee Weapon Attack: +5 to hit, reach 5 ft., one target. Hit: 1 acid damage. The target mislays its dearest memory.
Dirge. The beast hums, and every heart within 30 feet grows heavy.
"""  # noqa: E501
ASKED = "Your ruling"


@pytest.fixture
async def scene(table, tmp_path):
    (tmp_path / "pack.toml").write_text(PACK)
    for name in ("Mope", "Sulk"):
        (tmp_path / f"{name}.txt").write_text(BEAST.format(name=name))
    await table.play(f"""
        gm: /fight start
        gm: /homebrew import file:{tmp_path}/pack.toml
        gm: /homebrew import file:{tmp_path}/Mope.txt
        gm: /homebrew import file:{tmp_path}/Sulk.txt
        ana: /character create name:Ana class:wizard level:5
        ana: /character spell name:"Mind Thorn, Ember Rain, Rime Dart, Spark"
        bo: /character create name:Bo class:fighter level:5
        ana: /join
        bo: /join
        gm: /fight add monster:mope count:2
    """)
    return table


async def round_of(table, *orders):
    """Everyone else waits."""
    return await table.play(
        "\n".join(["gm: /declare who:all action:wait", *orders, "gm: /resolve"])
    )


async def rule(table, button, fields):
    return await table.play(f'gm: press "{button}"\ngm: fill {fields}')


async def remember(table, fields=""):
    return await table.play('gm: press "Remember this"' + f"\ngm: fill {fields}" * bool(fields))


async def wounds(table, name):
    creature = await table.creature(name)
    return creature["max_hp"] - creature["hp"]


async def conditions(table, name):
    return (await table.creature(name))["conditions"]


def thorn(target, who="ana"):
    return f'{who}: /declare action:"Mind Thorn" target:"{target}"'


async def test_a_spell_follows_its_caster_and_keeps_its_duration(scene):
    await scene.play("""
        cy: /character create name:Cy class:wizard level:1
        cy: /character spell name:"Mind Thorn"
        cy: /join
        dice d20 1
    """)
    await round_of(scene, thorn("Mope 1"))
    await rule(scene, "Save for none", '"Ability" "Wis" "Damage" "7 psychic" "Condition" "blinded"')
    out = await remember(scene)
    assert "Wisdom save or 7 psychic damage, Blinded" in out.to("gm")
    assert "/homebrew remove" in out.to("gm")

    await scene.play("restart")
    out = await round_of(scene, thorn("Mope 2", "cy"))
    assert ASKED not in out.text
    assert "against DC 13" in out.public
    assert (await wounds(scene, "Mope 2"), await conditions(scene, "Mope 2")) == (7, ["blinded"])
    await scene.play("gm: /condition target:Cy remove:concentrating")
    assert await conditions(scene, "Mope 2") == []
    assert await conditions(scene, "Mope 1") == ["blinded"]


async def test_a_dc_that_is_not_the_casters_stays_and_a_save_frees_its_concentration(scene):
    await scene.play("dice d20 20")
    await round_of(scene, thorn("Mope 1"))
    await rule(scene, "Save…", '"Ability" "Wis" "DC" "11" "Condition" "blinded"')
    await remember(scene)
    assert "against DC 11" in (await round_of(scene, thorn("Mope 2"))).public
    assert "concentrating" not in (await scene.play("ana: /fight status")).text


async def test_a_condition_that_follows_a_save_needs_it_to_fail(scene):
    await scene.play("dice d20 1")
    await round_of(scene, thorn("Mope 1"))
    await rule(scene, "Save…", '"Ability" "Wis"')
    await rule(scene, "Condition", '"Or a label" "rueful" "Rounds" "3"')
    assert "needs a failed save" in (await remember(scene)).to("gm")
    board = (await scene.play("gm: /fight status")).text
    assert "rueful" in board
    assert "(label)" not in board
    await scene.play("dice d20 20")
    assert "gains rueful" not in (await round_of(scene, thorn("Mope 2"))).public
    await scene.play("dice d20 1")
    assert "Mope 2 gains rueful" in (await round_of(scene, thorn("Mope 2"))).public


async def test_an_area_is_kept_and_a_spell_that_grows_is_asked_about_at_another_level(scene):
    rain = 'ana: /declare action:"Ember Rain" target:{}'
    await round_of(scene, rain.format('"Mope 1"'))
    await rule(scene, "Damage", '"Damage" "4 fire"')
    await remember(scene)
    assert ASKED not in (await round_of(scene, rain.format("mopes"))).text
    assert (await wounds(scene, "Mope 1"), await wounds(scene, "Mope 2")) == (8, 4)
    assert ASKED in (await round_of(scene, rain.format("mopes level:2"))).to("gm")


async def test_a_remainder_lands_only_where_it_would_have_been_asked_about(scene):
    dart = 'ana: /declare action:"Rime Dart" target:"Mope {}"'
    await scene.play("dice d20 1")
    await round_of(scene, dart.format(1))
    await rule(scene, "Condition", '"Condition" "deafened"')
    await remember(scene)
    await scene.play("dice d20 20")
    await round_of(scene, dart.format(2))
    assert await conditions(scene, "Mope 2") == []
    await scene.play("dice d20 1")
    await round_of(scene, dart.format(2))
    assert (await wounds(scene, "Mope 2"), await conditions(scene, "Mope 2")) == (2, ["deafened"])


async def test_a_cantrips_attack_and_dice_follow_its_caster(scene):
    await scene.play("""
        cy: /character create name:Cy class:wizard level:1
        cy: /character spell name:Spark
        cy: /join
        dice d20 10
        dice d6 3
    """)
    await round_of(scene, 'ana: /declare action:Spark target:"Mope 1"')
    await rule(scene, "Attack", '"Damage" "2d6 lightning"')
    await remember(scene)
    out = await round_of(scene, 'cy: /declare action:Spark target:"Mope 2"')
    assert "Cy → Mope 2: 10 + 5 = 15" in out.public
    assert (await wounds(scene, "Mope 1"), await wounds(scene, "Mope 2")) == (6, 3)


async def test_a_spell_that_is_aimed_at_no_one_is_still_asked_about(scene):
    await round_of(scene, 'ana: /declare action:"Mind Thorn"')
    await rule(scene, "Damage", '"Who" "Mope 1" "Damage" "3"')
    await remember(scene, '"Lands on" "its targets"')
    await round_of(scene, thorn("Mope 2"))
    assert await wounds(scene, "Mope 2") == 3
    assert "names no target" in (await round_of(scene, 'ana: /declare action:"Mind Thorn"')).text


async def test_a_reworded_spell_or_a_removed_ruling_is_asked_about_again(scene):
    await round_of(scene, thorn("Mope 1"))
    await scene.play('gm: press "Done"')
    assert "Nothing comes of it" in (await remember(scene)).to("gm")
    assert ASKED not in (await round_of(scene, thorn("Mope 1"))).text

    await scene.play('gm: /homebrew remove name:"Mind Thorn ruling"')
    await round_of(scene)
    assert ASKED in (await round_of(scene, thorn("Mope 1"))).to("gm")
    await scene.play('gm: press "Done"')
    await remember(scene)
    assert ASKED not in (await round_of(scene, thorn("Mope 1"))).text

    text = "1st-level enchantment. Range: 60 feet. An enemy forgets how to attack."
    await scene.play(f'gm: /homebrew add kind:spell name:"Mind Thorn" text:"{text}"')
    await round_of(scene)
    assert ASKED in (await round_of(scene, thorn("Mope 1"))).to("gm")


@pytest.mark.parametrize("done_first", [False, True])
async def test_a_monsters_rider_is_remembered_within_the_round(scene, done_first):
    await scene.play("dice d20 19")
    await round_of(scene, "gm: /declare who:mopes action:lick target:Bo")
    await rule(scene, "Damage", '"Damage" "5 psychic"')
    if done_first:  # the round stops for the second, and the first one's button is still there
        assert ASKED in (await scene.play('gm: press "Done"')).to("gm")
    await remember(scene)
    assert (await scene.fight())["round"] == 2
    assert await wounds(scene, "Bo") == 12


async def test_a_monsters_ruling_is_for_its_kind_in_later_fights_and_is_secret(scene):
    await round_of(scene, 'gm: /declare who:"Mope 1" action:dirge target:Bo')
    await rule(scene, "Damage", '"Who" "Ana, Bo" "Damage" "2"')
    await remember(scene, '"Lands on" "enemies within 30 feet"')
    await scene.play("""
        gm: /fight end
        gm: /fight start
        ana: /join
        bo: /join
        gm: /fight add monster:mope name:Glum
        gm: /fight add monster:sulk
    """)
    await round_of(scene, "gm: /declare who:Glum action:dirge target:Ana")
    assert (await wounds(scene, "Ana"), await wounds(scene, "Bo")) == (4, 4)
    assert "Mope's Dirge" not in await scene.complete("ana: /lookup name:Mope")
    assert "Mope's Dirge" in await scene.complete("gm: /lookup name:Mope")
    assert ASKED in (await round_of(scene, "gm: /declare who:Sulk action:dirge target:Ana")).text


async def test_what_landed_on_the_user_too_does_so_again(scene):
    await round_of(scene, thorn("Mope 1"))
    await rule(scene, "Damage", '"Who" "Ana, Mope 1" "Damage" "1"')
    await remember(scene)
    await round_of(scene, thorn("Mope 2"))
    assert [await wounds(scene, name) for name in ("Ana", "Mope 1", "Mope 2")] == [2, 1, 1]


async def test_automatic_orders_use_what_is_remembered(scene):
    await round_of(scene, 'gm: /declare who:"Mope 1" action:dirge target:Bo')
    await rule(scene, "Damage", '"Damage" "15 psychic"')
    await remember(scene)
    out = await scene.play("""
        gm: press "Fill in"
        gm: /declare who:party action:wait
        gm: /resolve
    """)
    assert "Mope 2 uses Dirge" in out.public
    assert ASKED not in out.text


async def test_a_remembered_attack_stops_for_a_reaction(scene):
    await scene.play("dice d20 10")
    await round_of(scene, 'gm: /declare who:"Mope 1" action:dirge target:Bo')
    await rule(scene, "Attack", '"To hit" "+4" "Damage" "9"')
    await rule(scene, "Heal", '"Who" "Mope 1" "Hit points" "5"')
    await remember(scene)
    await scene.play('gm: /hp target:"Mope 2" change:-20')
    out = await round_of(scene, 'gm: /declare who:"Mope 2" action:dirge target:Ana')
    assert "Shield" in out.dms("ana")
    await scene.play('restart\nana: press "Yes"')
    assert (await wounds(scene, "Ana"), await wounds(scene, "Mope 2")) == (0, 15)
    assert (await scene.fight())["round"] == 3


async def test_a_triggers_ruling_that_sets_itself_off_comes_back_to_the_gm(scene):
    await scene.play("bo: /character edit feats:Spite")
    await scene.play('gm: /hp target:Bo change:"temp 900"')
    await round_of(scene, 'gm: /declare who:"Mope 1" action:dirge target:Bo')
    await rule(scene, "Damage", '"Damage" "1"')
    assert "Bo's Spite" in (await scene.play('gm: press "Done"')).to("gm")
    await rule(scene, "Damage", '"Who" "Bo" "Damage" "1"')
    out = await remember(scene)
    assert "Remembered as Spite ruling" in out.to("gm").replace("*", "")
    assert ASKED in out.to("gm")
    assert 700 < (await scene.creature("Bo"))["temp_hp"] < 890


BREATH = 'bo: /declare note:"I use my breath weapon" target:"Mope {}"'


async def breathe(table, fields):
    await round_of(table, BREATH.format(1))
    await rule(table, "Damage", '"Damage" "6 fire"')
    return await remember(table, fields)


@pytest.mark.parametrize(
    "order",
    [
        BREATH.format(2),
        'bo: /declare note:"breath weapon on Mope 2!"',
        'bo: /declare action:"Breath Weapon" target:"Mope 2"',
        "bo (dm): I use my breath weapon on Mope 2",
    ],
)
async def test_free_text_becomes_an_action(scene, order):
    await breathe(scene, '"Uses" ""')
    out = await round_of(scene, order)
    assert "Bo: Breath Weapon → Mope 2" in out.to("bo")
    assert ASKED not in out.text
    assert await wounds(scene, "Mope 2") == 6


async def test_that_action_has_its_name_uses_and_area_and_is_no_one_elses(scene):
    await breathe(scene, '"Name" "Gout" "Uses" "2/short rest" "Reach" "15-foot cone"')
    await round_of(scene, "bo: /declare action:gout target:mopes")
    assert (await wounds(scene, "Mope 1"), await wounds(scene, "Mope 2")) == (12, 6)
    assert "spent" in await scene.refused(BREATH.format(1))
    assert "gout" in await scene.refused("ana: /declare action:gout target:mopes")
    await scene.play("gm: /rest kind:short")
    assert "Gout 2/2" in (await scene.play("bo: /character show")).text.replace("*", "")


async def test_the_reach_that_is_offered_covers_what_was_ruled_on(table):
    await table.play("""
        gm: /fight start preset:arena
        bo: /character create name:Bo class:fighter level:1
        bo: /join at:E8
        gm: /fight add monster:ogre at:M8
    """)
    await round_of(table, 'bo: /declare note:"I hurl an insult at the ogre"')
    await rule(table, "Damage", '"Damage" "1"')
    await table.play("gm (dm): done")
    form = await table.play('gm: press "Remember this"')
    assert "Hurl Insult" in form.text
    assert "1 target within 60 feet" in form.text


async def test_a_note_beside_an_action_stays_free(scene):
    both = 'bo: /declare action:dodge note:"I catch my breath"'
    await scene.play("gm: /hp target:Bo change:-20")
    await round_of(scene, both)
    await rule(scene, "Heal", '"Who" "Bo" "Hit points" "3"')
    await remember(scene, '"Uses" ""')
    out = await round_of(scene, both)
    assert "dodg" in out.public.lower()
    assert await wounds(scene, "Bo") == 14


async def test_the_same_words_that_are_already_ordered_do_not_stop_the_round(scene):
    await round_of(scene, 'gm: /declare who:mopes note:"spits a tooth at Bo"')
    await rule(scene, "Damage", '"Damage" "2"')
    await remember(scene, '"Uses" ""')
    assert ((await scene.fight())["round"], await wounds(scene, "Bo")) == (2, 4)


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ('"Name" "longsword"', "already has"),
        ('"Uses" "plenty"', "not a number of uses"),
        ('"Reach" "far"', "not a reach"),
        ('"Reach" "9999-foot cone"', "cannot be kept"),
    ],
)
async def test_a_bad_form_keeps_nothing_and_leaves_the_ruling_open(scene, fields, cause):
    await round_of(scene, BREATH.format(1))
    await rule(scene, "Damage", '"Damage" "6 fire"')
    await scene.play('gm: press "Remember this"')
    assert cause in await scene.refused(f"gm: fill {fields}")
    assert "ruling" not in (await scene.play("gm: /homebrew list")).text
    await remember(scene, '"Uses" "1"')
    assert (await scene.fight())["round"] == 2


async def test_a_ruling_that_was_taken_back_cannot_be_remembered(scene):
    await round_of(scene, thorn("Mope 1"))
    await scene.play('gm: press "Done"\ngm: /undo')
    assert "taken back" in await scene.refused('gm: press "Remember this"')


def mended(file, old, new):
    file.write_text(file.read_text().replace(old, new))
    return file


async def test_what_is_shown_can_be_corrected_and_imported(scene):
    await round_of(scene, thorn("Mope 1"))
    await rule(scene, "Damage", '"Damage" "7 psychic"')
    await remember(scene)
    (file,) = (await scene.play('gm: /homebrew show name:"Mind Thorn ruling"')).files
    await scene.play(f"gm: /homebrew import file:{mended(Path(file), '7 psychic', '9 psychic')}")
    await round_of(scene)
    await round_of(scene, thorn("Mope 2"))
    assert await wounds(scene, "Mope 2") == 9
