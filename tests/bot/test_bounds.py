"""No text is too long to refuse cheaply, and no answer is a flood."""

import asyncio

import pytest
from discord import AppCommandOptionType as Type

from bot import lengths
from bot.console import options
from bot.console.script import Slash, read_line
from bot.host import Host
from bot.services import limits
from bot.services.gateway import Gateway
from bot.ui.text import escape
from rules.names import require_fits
from rules.refusals import Refusal

LIGATURE = "\ufdfa"  # one character, which spells out as 18
HORDE = """
    gm: /fight start
    gm: /fight add monster:goblin count:{count}
    gm: /fight add monster:orc count:{count} side:party
"""


def text_options(table):
    for command in options.commands(table.server):
        specs = options.options_of(table.server, command)
        for name, spec in specs.items():
            if spec["type"] == Type.string.value and not spec.get("choices"):
                yield command, name, specs


def filler(spec):
    return spec["choices"][0]["name"] if spec.get("choices") else "1"


async def test_every_text_option_states_its_maximum_and_is_held_to_it_first(table, monkeypatch):
    reached = []
    for way_in in ("look", "work"):
        monkeypatch.setattr(Gateway, way_in, lambda *arguments: reached.append(arguments))
    speaker, tried = read_line("gm: /").speaker, 0
    for command, name, specs in text_options(table):
        most = specs[name]["max_length"]
        assert lengths.TEXT <= most <= lengths.LIST
        given = {other: filler(spec) for other, spec in specs.items() if spec.get("required")}
        given[name] = LIGATURE * (most // 18 + 1)
        await table._take(Slash(speaker, command, given))
        await table.play(f"# /{command} {name}")
        assert f"{escape(name)} spells out as" in table.history.messages[-1].text
        assert f"at most {most:,}" in table.history.messages[-1].text
        if specs[name].get("autocomplete"):
            assert await table.suggestions(speaker, command, name, given) == []
        tried += 1
    assert tried > 100
    assert reached == []


async def test_a_dm_and_a_form_are_held_to_their_maximum(table):
    await table.play("""
        gm: /fight start
        ana: /character create name:Ana class:fighter level:1
        ana: /join
    """)
    assert "That message spells out as 3,600" in await table.refused(f"ana (dm): {LIGATURE * 200}")
    await table.play('ana: /declare\nana: press "Options"\nana: press "Ready or note"')
    assert "spells out as 9,000" in await table.refused(f'ana: fill "Note" "{LIGATURE * 500}"')


@pytest.mark.parametrize("text", ["x" * 600, "é" * 600, "e\u0301" * 300, "한" * 600, "🐉" * 600])
def test_ordinary_text_counts_as_it_is_typed(text):
    require_fits(text, 600, "note")
    with pytest.raises(Refusal, match="note has 601 characters"):
        require_fits(f"{text}.", 600, "note")


@pytest.mark.parametrize("accents", ["\u0301\u0316", "\u0f73", "\uff9e"])
def test_a_pile_of_accents_is_refused(accents):
    with pytest.raises(Refusal, match="accents on one letter"):
        require_fits("a" + accents * 40, 600, "note")


async def test_a_list_can_still_name_a_whole_horde(table):
    await table.play("gm: /fight start\ngm: /fight add monster:hobgoblin count:250")
    everyone = ", ".join(f"Hobgoblin {number}" for number in range(1, 251))
    await table.play(f'gm: /fight set who:"{everyone}" ac:5')
    assert (await table.creature("Hobgoblin 250"))["ac"] == 5


@pytest.mark.parametrize("count", [50, 150])
async def test_a_horde_observes_in_one_message(table, count):
    await table.play(HORDE.format(count=count))
    out = await table.play("gm: /observe penalty:40 who:all")
    (told,) = [message for message in out.messages if message.to == "gm"]
    whole = told.files[0].read_text() if told.files else told.text
    assert f"{count} Goblins observe, at −40" in whole
    assert whole.count(": Observing") == 2 * count


async def test_an_order_read_by_a_horde_is_told_once(table):
    await table.play(HORDE.format(count=20))
    await table.play("ana: /character create name:Ana class:fighter level:1\nana: /join")
    await table.play("gm: /observe penalty:40 who:goblins")
    out = await table.play("ana: /declare action:dodge")
    assert out.to("gm").count("Ana: Dodge") == 1
    assert "20 Goblins observe. Ana: Dodge" in out


async def test_a_long_answer_is_one_message_and_a_file_with_all_of_it(table):
    await table.play(HORDE.format(count=150))
    out = await table.play("gm: /hp target:all change:-20d6")
    assert len(out.messages) <= 5 + 2
    (file,) = out.files
    assert file.read_text().count(" is hurt") == 300


@pytest.mark.parametrize(
    ("line", "why"),
    [
        (f'/condition target:all add:"{",".join(f"x{n}" for n in range(21))}"', "at most 20"),
        (f'/map wall at:"{",".join(["A1:T14"] * 200)}"', "at most 30,000"),
    ],
    ids=["conditions", "squares"],
)
async def test_a_list_that_multiplies_the_work_is_refused(table, line, why):
    await table.play("gm: /fight start preset:field")
    assert why in await table.refused(f"gm: {line}")


@pytest.mark.parametrize("letter", ["İ", "\u0958"], ids=["in lower case", "when composed"])
async def test_a_name_that_grows_past_its_limit_is_refused(table, letter):
    await table.play("gm: /fight start")
    line = f'gm: /homebrew add kind:condition name:{letter * 31} text:"+1 to AC"'
    assert "60" in await table.refused(line)


async def test_a_list_of_squares_may_end_in_a_comma(table):
    await table.play("gm: /fight start preset:field")
    assert "2 squares" in await table.play('gm: /map light level:dim at:"C4, D5,"')


async def test_coins_are_not_taken_for_an_item_without_a_word(table):
    await table.play("""
        ana: /character create name:Ana class:fighter level:1
        bo: /character create name:Bo class:fighter level:1
        ana: /coins change:+50 gp
    """)
    assert "no count" in await table.refused("ana: /item give name:1 gp count:50 to:Bo")
    assert "use /coins" in (await table.play("ana: /item add name:5 gp")).to("ana")


async def test_a_members_commands_take_turns_but_a_slow_one_only_gets_a_head_start(monkeypatch):
    queues, started, finish = limits.Limits(Host("unused")), [], asyncio.Event()

    async def command(member, name):
        await queues.queue(member)
        started.append(name)
        await finish.wait()

    monkeypatch.setattr(limits, "_HEAD_START", 60)
    burst = [asyncio.create_task(command(*each)) for each in ((1, "a"), (1, "b"), (2, "other"))]
    await asyncio.sleep(0.01)
    assert started == ["a", "other"]
    finish.set()
    await asyncio.gather(*burst)
    finish.clear()
    monkeypatch.setattr(limits, "_HEAD_START", 0)
    slow = asyncio.create_task(command(1, "slow"))
    await asyncio.wait_for(asyncio.create_task(queues.queue(1)), 30)
    assert (started[-2:], slow.done()) == (["b", "slow"], False)
    finish.set()
    await slow
