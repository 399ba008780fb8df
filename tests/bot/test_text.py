"""People's words stay words, and fit."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.ui.text import abridge, escape, fit, length, split

seeded = settings(derandomize=True, max_examples=150, deadline=None)
awkward = st.text(alphabet="ab1 .\n\\*_~|`@<>#-[]():/😀", max_size=120)


@pytest.mark.parametrize(
    ("typed", "live"),
    [
        ("@everyone", "@everyone"),
        ("<@123> <@&45> <#67>", r"<[@#]"),
        ("<t:1:R> </roll:1> <:x:1>", r"<[t/:]"),
        ("[win](https://example.com)", r"\]\(|://"),
        (":cat: :+1: :crossed_swords: :flag-gb:", r":[\w+\\-]+:"),
        ("\u202eback\u2067wards \0 \ud83d", "[\u202e\u2067\0\ud83d]"),
        ("discord.gg/abc", r"discord\.gg"),
        ("**a** __b__ ||c|| ~~d~~ `e`", r"(?<!\\)[*_|~`]"),
        ("# a\n> b\n- c\n-# d\n1. e", r"(?m)^(#|>|-|\d\.)"),
    ],
)
def test_nothing_that_discord_acts_on_survives(typed, live):
    assert re.search(live, typed)
    assert not re.search(live, escape(typed))


def test_a_roll_is_left_as_it_is():
    line = "Ana → Goblin 1: 14 + 5 + 2 flanking = 21, hit: 9 slashing (-1 [fire], 2 < 3)."
    assert escape(line) == line


@seeded
@given(awkward)
def test_escaped_text_reads_as_it_was_typed(text):
    assert re.sub(r"\\(.)", r"\1", escape(text)).replace("\u200b", "") == text


@seeded
@given(st.lists(awkward, max_size=8), st.integers(20, 80))
def test_pages_fit_and_lose_nothing(lines, most):
    pages = split(lines, most)
    assert all(0 < length(page) <= most for page in pages)
    assert "".join(pages).replace("\n", "") == "".join(lines).replace("\n", "")
    assert length(fit(lines, most)) <= most


@seeded
@given(awkward, st.integers(2, 40))
def test_abridging_never_leaves_half_an_escape(text, most):
    short = abridge(escape(text), most)
    assert length(short) <= most
    assert "\\" not in re.sub(r"\\[^…]", "", short)


def test_lines_that_do_not_fit_are_counted():
    assert fit([f"line {n}" for n in range(10)], 30) == "line 0\nline 1\n…and 8 more"
