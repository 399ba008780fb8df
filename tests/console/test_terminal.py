"""The prompt and the printing for people."""

import pytest
from prompt_toolkit.application import create_app_session
from prompt_toolkit.completion import CompleteEvent
from prompt_toolkit.document import Document
from prompt_toolkit.input import create_pipe_input
from prompt_toolkit.output import DummyOutput

from bot.console.output import Screen, styled
from bot.console.prompt import LineCompleter, converse
from bot.console.transcript import Seen


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("a", ["ana: ", "ana (dm): ", "admin"]),
        ("ana: /try s", ["/try secret ", "/try silence "]),
        ("ana: /try options flag:true f", ["file:"]),
        ("ana: /try options kind:l", ["long"]),
        ("ana: /try options flag:", ["true", "false"]),
        ('ana: /try options count:2 text:"Im', ['"Imp 0"', '"Imp 1"']),
        ("ana: /nothing text:", []),
        ('ana: press "R', ['press "Ring twice"']),
    ],
)
async def test_completion(toy, typed, offered):
    await toy.play("ana: /try panel")
    completions = LineCompleter(toy).get_completions_async(Document(typed), CompleteEvent())
    assert [completion.text async for completion in completions] == offered


async def test_the_prompt_goes_on_after_an_unreadable_line(new_toy, capsys):
    with create_pipe_input() as keys, create_app_session(keys, DummyOutput()):
        keys.send_text("nonsense\nana: /indoors\nquit\n")
        async with new_toy() as table:
            await converse(table, Screen())
    assert "Line 1: “nonsense”" in capsys.readouterr().out
    assert table.history.public == "indoors"


def test_markdown_is_styled_and_escaped_text_is_left_alone():
    text = styled("**Ana** hits \\*\\*Bob\\_ for 2 * 3 * 4\n-# `1d20` a_b_c")
    assert text.plain == "Ana hits **Bob_ for 2 * 3 * 4\n1d20 a_b_c"
    assert (text.spans[0].start, text.spans[0].end, text.spans[0].style) == (0, 3, "bold")


def test_an_edit_shows_only_its_new_lines_and_no_escape_reaches_the_terminal(capsys):
    before = Seen(1, "all", "#table", "Round 1\nAna 28", "[Declare]")
    Screen()(Seen(2, "all", "#table", "Round 1\nAna\x1b 19", "[Declare]", before=before))
    assert capsys.readouterr().out.split() == ["#table,", "edited", "Ana", "19"]
