"""Big fights and awkward names. The simulator itself rejects a message that is too long."""

import re

import pytest

from tests.support.openings import DUEL

AWKWARD = "@everyone **x** <@1> [a](http://b.c) ||"


@pytest.mark.parametrize("count", [39, 299])
async def test_a_big_fight_fits(table, tmp_path, count):
    (tmp_path / "plain.txt").write_text(("." * 20 + "\n") * 20)
    name = "Long_" * 11
    await table.play(f"""
        gm: /fight start map:plain.txt
        ana: /character create name:Ana class:fighter level:20 hp:5000
        ana: /join
        gm: /fight add monster:goblin count:{count} name:{name}
    """)
    out = await table.play("""
        gm: /fight status
        ana: /declare
        ana: pick "Dodge"
        gm: press "GM panel"
        gm: pick "More…"
        gm: press "Fill in"
        gm: press "Step by step"
        gm: press "Run the rest"
        gm: /fight log
    """)
    in_full = [path.read_text() for path in out.line(1).files if path.suffix == ".txt"]
    assert (in_full or [out.line(1).to("gm")])[0].count("7/7 HP") == count
    assert len(in_full) == (count == 299)
    board = out.line(3).public
    assert board.count("· healthy") == count or f"{count} healthy" in board
    assert out.line(8).public.count("→ Ana") > count // 2
    assert out.line(9).files[0].read_text().count("→ Ana") == out.line(8).public.count("→ Ana")
    assert len(await table.complete('gm: /declare who:""')) == 25


async def test_forty_creatures_are_all_on_the_board(table):
    out = await table.play(DUEL + "    gm: /fight add monster:orc count:37")
    assert out.line(5).public.count("· healthy") == 39


async def test_names_and_notes_stay_text(table):
    out = await table.play(f"""
        gm: /fight start name:"{AWKWARD}"
        ana: /character create name:"{AWKWARD}" class:fighter level:3
        ana: /join
        gm: /fight add monster:goblin name:"@here _y_ <#2>" side:"`z` @here"
        ana: /declare action:dodge share:true note:"{AWKWARD}"
        ana: /declare
        gm: press "GM panel"
        gm: press "Fill in"
        gm: /fight status
        gm: /resolve step:true
        gm: press "Run the rest"
        ana: /fight log
    """)
    refusal = await table.refused(f'ana: /hp target:"no {AWKWARD}" change:-1')
    # A footer is never read as Markdown, and nor are buttons and menus.
    bodies = [
        re.sub(r"(?m)^(/declare|Orders for) .*", "", message.body) for message in out.messages
    ]
    shown = "\n".join([*bodies, refusal])
    assert r"\*\*x\*\*" in out.public
    assert not re.search(r"@everyone|@here|<[@#]\d|\*\*x|\]\(|://|\|\||(?<!\\)`z|(?<!\\)_y", shown)
    assert not out.pings


async def test_a_huge_note_is_refused(table):
    await table.play(DUEL)
    assert "characters" in await table.refused(f"ana: /declare note:{'x' * 6000}")
