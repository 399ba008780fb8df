"""Reading the lines of a script."""

import pytest

from bot import textfiles
from bot.console.script import (
    Directive,
    Gesture,
    Slash,
    Speaker,
    Words,
    read_faces,
    read_line,
)
from bot.durations import read_duration
from rules.refusals import Unreadable

ANA, ANA_IN_DM = Speaker("ana", False), Speaker("ana", True)


@pytest.mark.parametrize(
    ("written", "options"),
    [
        ('a:"two words" b:1', {"a": "two words", "b": "1"}),
        ("a:“two words” b:1", {"a": "two words", "b": "1"}),
        ('a:“two words" b:"x"', {"a": "two words", "b": "x"}),
        ("a:'two words' b:1", {"a": "two words", "b": "1"}),
        ("a:D'Artagnan b:O’Brien", {"a": "D'Artagnan", "b": "O’Brien"}),
        ("a:'Tis b:1", {"a": "'Tis", "b": "1"}),
        ('a:"the “Bold” b:2"', {"a": "the “Bold” b:2"}),
        (r'a:"say \"hi\" \\"', {"a": 'say "hi" \\'}),
        (r"a:C:\maps\cave.txt", {"a": r"C:\maps\cave.txt"}),
        ("A: Goblin 1   B: True", {"a": "Goblin 1", "b": "True"}),
        ("a: b:1", {"a": "", "b": "1"}),
        ('a:""', {"a": ""}),
        ("a:6#4d6kh3 # six scores b:1", {"a": "6#4d6kh3"}),
        ('a:"x # y" # why', {"a": "x # y"}),
        ("a:#cave", {"a": "#cave"}),
        ("a:1\u00a0b:2", {"a": "1", "b": "2"}),
    ],
)
def test_options_are_read_as_people_type_them(written, options):
    assert read_line(f"ana: /Fight  add {written}") == Slash(ANA, "fight add", options)


@pytest.mark.parametrize(
    ("line", "step"),
    [
        ("  # ana: /join", None),
        ("\t", None),
        ("ana(DM) :/join", Slash(ANA_IN_DM, "join", {})),
        ("Zoë O'Brien: /join", Slash(Speaker("Zoë O'Brien", False), "join", {})),
        ("admin: /join", Slash(Speaker("admin", False), "join", {})),
        ("admin (dm): dodge", Words(Speaker("admin", True), "dodge")),
        ("ana (dm): pick up the sword: now", Words(ANA_IN_DM, "pick up the sword: now")),
        ('ana (dm): pick "Goblin 1"', Gesture(ANA_IN_DM, "pick", ("Goblin 1",))),
        ("ana: press Go on # why", Gesture(ANA, "press", ("Go on",))),
        ('ana: fill "A" "" “B” "c d"', Gesture(ANA, "fill", ("A", "", "B", "c d"))),
        ("Channel #cave # deep", Directive("channel", "#cave")),
        ('admin "Zoë O"', Directive("admin", "Zoë O")),
        ("restart # why", Directive("restart", "")),
    ],
)
def test_each_kind_of_line(line, step):
    assert read_line(line) == step


@pytest.mark.parametrize(
    ("line", "hint"),
    [
        ("/join", "Start with a member"),
        ("ana: hello", "Plain words go in a DM"),
        ("ana (dm):", "After the colon"),
        ('ana: /roll dice:"1d20', "closing quote"),
        ('ana: /roll dice:"1d20" oops', "belongs to no option"),
        ("ana: /roll dice:1 dice:2", "given twice"),
        ('ana: fill "A"', "each field"),
        ("ana: press", "Name what to press"),
        ("wait", "wait 5m"),
        ("export now", "like: export"),
        ("ana: /roll dice:" + "1" * 30_000, "at most 20,000"),
    ],
)
def test_an_unreadable_line_says_how_to_write_it(line, hint):
    with pytest.raises(Unreadable, match=hint):
        read_line(line)


def test_durations():
    assert [*map(read_duration, ["5m", "1H 30m", "2 days", "0.5s"])] == [300, 5400, 172_800, 0.5]
    for wrong in ("5", "-5m", "5 moons", "401d", "5m soon"):
        with pytest.raises(Unreadable):
            read_duration(wrong)


def test_faces():
    assert read_faces("D20 15, 4 9") == (20, [15, 4, 9])
    for wrong in ("d20", "d20 21", "d20 0", "20 3", "d0 1"):
        with pytest.raises(Unreadable):
            read_faces(wrong)


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
def test_a_script_reads_alike_however_it_was_saved(tmp_path, encoding, newline):
    text = "# Zoë’s fight\nzoë: /roll dice:“1d20”\n"
    path = tmp_path / "fight.wego"
    path.write_bytes(text.replace("\n", newline).encode(encoding))
    assert textfiles.read_text(path) == text
