"""Whatever is typed or tapped gets an answer that Discord takes, in which words stay words."""

import re
from contextlib import suppress
from random import Random

import discord
import pytest
from discord import AppCommandOptionType as Type
from simcord.components import walk_components

from bot.console import controls, options
from bot.console.script import Slash, read_line
from bot.console.table import UnreadableLine
from rules.names import MAX_NAME

MARKUP = "@here **q** <@1> [a](http://b.c) :cat: ||"
LIVE = re.compile(
    r"@here|\*\*q|<@1>|\(http://b|:cat:|(?<!\\)\|\||^# z|[\0\u202e\ud800]", re.I | re.M
)
EXTREMES = {
    Type.string.value: ["9" * 6000, f"\0\u202e{MARKUP}\n# z", "half \ud800"],
    Type.integer.value: [str(2**53 - 1), str(1 - 2**53)],
    Type.number.value: [str(2**53 - 1), f"0.{'0' * 300}1"],
}
ORDINARY = {
    **dict.fromkeys(("who", "target", "attacker", "name"), "Ana"),
    **dict.fromkeys(("dice", "damage"), "1d6"),
    **dict.fromkeys(("advance", "every"), "1h"),
    **{"class": "fighter", "monster": "goblin", "what": "Dex", "at": "C4", "change": "-1"},
}
PLAYERS_COMMANDS = ("character", "declare", "observe", "join", "reactions")


FOOTERS = set()


@pytest.fixture(autouse=True)
def note_footers(monkeypatch):
    set_footer = discord.Embed.set_footer

    def noting(embed, *, text=None):
        FOOTERS.add((text or "").strip())
        return set_footer(embed, text=text)

    FOOTERS.clear()
    monkeypatch.setattr(discord.Embed, "set_footer", noting)


def assert_inert(messages):
    for message in messages:
        # Footers and forms are never read as Markdown.
        body = "" if message.body.startswith("Form: ") else f"\n{message.body}\n"
        for footer in sorted(FOOTERS, key=len, reverse=True):
            body = body.replace(f"\n{footer}\n", "\n")
        assert not LIVE.search(body), body
        assert set(message.pings) <= {"ana", "gm"}


def ordinary(spec):
    return spec["choices"][0]["name"] if spec.get("choices") else ORDINARY.get(spec["name"], "1")


async def test_every_option_of_every_command_takes_extremes(table):
    await table.play("""
        gm: /fight start
        ana: /character create name:Ana class:fighter level:3
        ana: /join
        gm: /fight add monster:goblin
    """)
    tried = 0
    last = ("character delete", "fight remove", "fight end")
    for command in sorted(options.commands(table.server), key=last.__contains__):
        specs = options.options_of(table.server, command)
        speaker = read_line(f"{'ana' if command.startswith(PLAYERS_COMMANDS) else 'gm'}: /").speaker
        usual = {name: ordinary(spec) for name, spec in specs.items() if spec.get("required")}
        for name, spec in specs.items():
            for value in () if spec.get("choices") else EXTREMES.get(spec["type"], ()):
                await table._take(Slash(speaker, command, usual | {name: value}))
                await table.play(f"# /{command} {name}:{value[:20]!a}")
                tried += 1
                if name in ("name", "rename") and table.history.messages[-1].text[0] != "⚠":
                    await restore_ana(table, command)
    assert tried > 300
    assert len(table.history.refusals) > tried // 2
    assert_inert(m for m in table.history.messages if "bluishcertainty" not in m.body)


async def restore_ana(table, command):
    if command == "fight set":
        await table.play("gm: /undo")
    elif command == "character create":
        await table.play("ana: /character use name:Ana")
    elif command == "character edit":
        await table.play("ana: /character edit rename:Ana")


def awkward(word):
    return f"{word} {MARKUP}".ljust(MAX_NAME - 4, "_")


def assert_menus_are_valid(message):
    for menu in (each for each in walk_components(message.components) if "options" in each):
        chosen = [option for option in menu["options"] if option.get("default")]
        assert len(chosen) <= menu["max_values"] <= len(menu["options"])
        assert all(option["value"] == option["value"].strip() for option in menu["options"])


async def tap_something(table, chance):
    member = chance.choice(["gm", "ana"])
    latest = [m for m in table.transcript.visible_to(member) if m.components][:2]
    for message in latest:
        assert_menus_are_valid(message)
    verb, found = chance.choice(
        [("press", controls.buttons(latest)), ("pick", controls.menu_options(latest))]
    )
    if not found:
        return None
    words = chance.choice(found).words
    out = await table.play(f"{member}: {verb} {quoted(words)}", refusals=True)
    if shown := table._forms.get(table.server.member(member).id):
        texts = ["1", awkward("note"), "C4", "half \ud800"]
        fields = controls.form_fields(shown[0].modal)
        pairs = (f"{quoted(name)} {quoted(chance.choice(texts))}" for name in fields)
        await table.play(f"{member}: fill {' '.join(pairs)}", refusals=True)
    return out


def quoted(text):
    return '"' + text.replace('"', '\\"') + '"'


@pytest.mark.parametrize(("seed", "ground"), [(1, ""), (2, "preset:bridge")])
async def test_random_taps_in_a_fight_where_every_name_is_markup(table, tmp_path, seed, ground):
    (tmp_path / "brute.txt").write_text(
        f"{awkward('Brute')}\nLarge plant, neutral\nArmor Class 9 ({MARKUP})\nHit Points 400\n"
        "STR DEX CON INT WIS CHA\n18 (+4) 8 (-1) 16 (+3) 7 (-2) 14 (+2) 6 (-2)\n"
        f"Odd Hide. {MARKUP}\nActions\nHowl. {MARKUP}\n"
    )
    await table.play(f"""
        gm: /campaign new name:"{awkward("Campaign")}"
        gm: /fight start name:"{awkward("Fight")}" {ground}
        gm: /fight import file:brute.txt
        gm: /lookup name:brute
        ana: /character create name:"{awkward("Ana")}" class:"fighter 5/cleric 3" level:8 hp:900
        ana: /character edit feats:"{MARKUP}"
        ana: /character attack name:"{awkward("Axe")}" bonus:5 damage:"1d6 [@here **q** :cat:]"
        ana: /character counter name:"{awkward("Luck")}" uses:3
        ana: /character spend name:luck
        ana: /character show share:true
        ana: /roll dice:"1d6 [@here **q** :cat:] {MARKUP}"
        ana: /join
        gm: /fight add monster:brute count:2 side:"{awkward("Side")[:30]}"
        gm: /fight add monster:ogre name:"{awkward("Ogre")}" hp:400 attack:"@here **q** +5 1d4"
        gm: /condition target:ogre add:"label @here **q** :cat:"
        ana: /declare action:axe target:ogre when:"{MARKUP}" note:"{MARKUP}" share:true
        gm: /declare who:foes action:attack target:ana
        gm: /resolve anyway:true
    """)
    chance, answered = Random(seed), 0
    for turn in range(60):
        if turn % 15 == 0:
            await table.play('ana: /declare\ngm: press "GM panel"', refusals=True)
        with suppress(UnreadableLine):  # a menu that wants two picks
            answered += bool(await tap_something(table, chance))
    await table.play("ana: /fight status\nana: /fight log\ngm: /fight end\ngm: /xp show")
    assert answered > 30
    assert_inert(table.history.messages)
