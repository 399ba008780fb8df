"""/lookup, /rules and /help."""

import re

from bot.manual import rulebook
from bot.manual.conditions import CONDITIONS
from bot.manual.guide import GUIDE
from bot.ui import house_rules, lookups
from bot.ui.messages import DESCRIPTION_LIMIT
from rules.mechanics.status import SRD_CONDITIONS
from rules.model import SWITCHES, HouseRules

GLOOM = """Gloomfang
Large monstrosity, unaligned
Armor Class 17
Hit Points 77 (9d10 + 27)
Speed 40 ft.
STR DEX CON INT WIS CHA
18 (+4) 12 (+1) 16 (+3) 3 (-4) 12 (+1) 6 (-2)
Challenge 4 (1,100 XP)
Actions
Bite. Melee Weapon Attack: +6 to hit, reach 5 ft., one target. Hit: 11 (2d6 + 4) piercing damage.
"""


async def test_lookup_finds_each_kind_privately_with_no_set_up(table):
    for name, fact in {
        "goblin": "**AC** 15 (leather armor, shield) · **HP** 7",
        "FIRE BALL": "*Level 3 evocation*",
        "confusion": "- **2-6** · The creature",
        "prone": "half its speed",
        "rapier": "1d8 piercing",
        "half plate": "15 + Dex (at most +2)",
    }.items():
        assert fact.lower() in (await table.play(f'ana: /lookup name:"{name}"')).to("ana").lower()
    assert "S12 Dexterity 0" in await table.play("bob (dm): /lookup name:stunned")
    assert "could be" in await table.refused("ana: /lookup name:adult")


async def test_in_a_dm_only_the_rules_need_to_know_which_campaign(table):
    out = await table.play("""
        gm: /campaign new name:East
        channel west
        gm: /campaign new name:West
        gm: /campaign settings off:S1
        gm (dm): /lookup name:goblin
        gm (dm): /rules topic:S1
        gm: press "West"
    """)
    assert "**HP** 7" in out.line(5)
    assert "Switched off" in out.line(7)


def test_every_entry_has_a_page_that_fits():
    pages = lookups.srd_pages()
    assert len(pages) >= 334 + 319 + len(CONDITIONS)
    for page in pages.values():
        sizes = [len(message.embeds[0].description) for message in page(HouseRules())]
        assert 0 < min(sizes) <= max(sizes) <= DESCRIPTION_LIMIT


async def test_a_players_lookups_show_nothing_of_the_gms_monsters(table, tmp_path):
    async def what_ana_finds():
        lines = "ana: /lookup name:goblin\nana: /lookup name:gloomfang"
        out = await table.play(lines, refusals=True)
        return out.text, await table.complete("ana: /lookup name:gloom")

    (tmp_path / "gloom.txt").write_text(GLOOM)
    await table.play("gm: /fight start")
    before = await what_ana_finds()
    await table.play("gm: /fight import file:gloom.txt\ngm: /fight add monster:goblin hp:99 ac:21")
    assert await what_ana_finds() == before
    assert "**HP** 77" in (await table.play("gm: /lookup name:gloomfang")).to("gm")
    assert "Gloomfang" in await table.complete("gm: /lookup name:gloom")


async def test_rules_are_shown_as_the_campaign_has_set_them(table):
    usual = await table.play("ana (dm): /rules topic:flanking")
    assert "**next to the target**. This is our departure" in usual
    assert "Our rulings" in usual
    await table.play("gm: /campaign new\ngm: /campaign settings flanking:anywhere off:S6")
    assert "stands **anywhere**" in await table.play("ana: /rules topic:g1")
    out = await table.play('ana: /rules\nana: pick "S6 Vital strike"')
    assert "~~S6 Vital strike~~ (off)" in out.line(1)
    assert "Max Wilson" in out.line(1)
    assert "Invisible Fortress" in out.line(1)
    assert "Switched off in this campaign" in out.line(2)


async def test_a_rule_is_found_by_what_it_says(table):
    assert "S14 Negative hit points" in await table.play('ana: /rules topic:"death save"')
    assert "S7 Casting provokes" in await table.complete('ana: /rules topic:"war caster"')
    assert "There is no rule" in await table.refused("ana: /rules topic:knitting")


def test_every_rule_has_a_page_and_every_switch_says_what_off_means():
    rules = rulebook.all_rules()
    assert {rule.id for rule in rules.values() if rule.off} == set(SWITCHES)
    assert rules.keys() - set(SWITCHES) == {"G", "C4", "E", *(f"W{n}" for n in range(1, 10))}
    for rule in rules.values():
        assert rulebook.find(rule.heading) == rulebook.find(rule.id.lower()) == rule
        assert house_rules.page(rule, HouseRules(off=frozenset(SWITCHES)), 0).embeds


async def test_help_credits_the_srd_and_leads_to_every_page(table):
    first = await table.play("ana (dm): /help")
    assert "https://creativecommons.org/licenses/by/4.0" in first
    assert "/privacy" in first
    for page in [*GUIDE.values()][1:]:
        assert page.title in await table.play(f'ana: press "{page.label}"')


async def test_a_help_page_is_found_by_its_buttons_label(table):
    assert "first round as the GM" in await table.play("ana: /help topic:running a fight")


async def test_the_first_fight_in_help_can_be_played_as_written(table):
    for who, command in re.findall(r"^\d\. (GM|Players): `(.+)`$", GUIDE["start"].text, re.M):
        out = await table.play(f"{who}: {command}")
    assert "Ana → Goblin 1" in out.public


async def test_every_roll_in_help_can_be_rolled(table):
    examples = re.findall(r"^`([^/`][^`]*)`", GUIDE["dice"].text, re.M)
    out = await table.play("\n".join(f'ana: /roll dice:"{dice}"' for dice in examples))
    assert len(out.messages) == len(examples) > 10


def test_every_condition_has_a_summary():
    assert set(SRD_CONDITIONS) <= {name.lower() for name in CONDITIONS}
