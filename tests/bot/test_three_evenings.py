"""What a new table met over a campaign, through the real cogs."""

import re
from pathlib import Path

import pytest
from PIL import Image

from bot.ui.fight.pauses import meant
from bot.ui.fight.plainly import plainly
from rules.model import Option
from rules.refusals import Refusal
from rules.views.types import PromptView
from tests.support.open5e import book, creature, spell

CELLS = "##########\n#...+...+.\n#...#...#.\n##########"
ANA = "ana: /character create name:Ana class:fighter level:3"


async def test_a_prisoner_is_a_secret_before_any_player_has_come(table, tmp_path):
    (tmp_path / "cells.txt").write_text(CELLS)
    out = await table.play("""
        gm: /fight start map:cells.txt
        gm: /fight add monster:commoner name:Sildar side:party at:J3
        gm: /fight add monster:goblin at:G3
        gm: press "Refresh"
        gm: press "Fill in"
        cy: /fight status
    """)
    assert "Sildar" in out.to("gm")
    later = await table.play(f"{ANA}\nana: /join\nana: /fight status")
    assert "Sildar" not in out.public + out.to("cy") + later.public + later.to("ana")


async def test_a_gm_who_plays_every_side_still_has_them_all_fight(table, tmp_path):
    (tmp_path / "cells.txt").write_text(CELLS)
    out = await table.play("""
        gm: /fight start map:cells.txt
        gm: /fight add monster:guard side:party at:F3
        gm: /fight add monster:goblin hp:50 at:G3
        gm: press "Refresh"
        gm: press "Fill in"
        gm: /resolve
    """)
    assert "Guard → Goblin" in out.public


async def test_one_who_prepares_is_told_where_the_party_comes_in(table):
    await table.play("gm: /fight start\ngm: /fight end")
    out = await table.play("gm (dm): /fight start preset:arena")
    assert "The party comes in at E6." in out.to("gm")


async def test_undoing_a_map_takes_its_picture_too(table, tmp_path):
    Image.new("RGB", (64, 64), "red").save(tmp_path / "art.png")
    out = await table.play("""
        gm: /fight start preset:arena
        gm: pick "Cave"
        gm: /map picture file:art.png
        gm: /undo
    """)
    assert "picture has gone with it" in out.to("gm")
    assert "taken away" not in await table.play('gm: press "Refresh"\ngm: pick "Cave"')


async def test_a_whole_book_is_removed_by_its_file(table, tmp_path):
    (tmp_path / "fen.zip").write_bytes(book(creature("Bog Wight"), spell("Reed Dart"), spell()))
    await table.play("""
        gm: /fight start
        gm: /homebrew add kind:feature name:Stout text:"You have resistance to poison damage."
        gm: /homebrew import file:fen.zip
    """)
    assert "GM" in await table.refused("ana: /homebrew remove file:fen.zip")
    assert "Removed 2 spells and 1 monster." in await table.play(
        "gm: /homebrew remove file:fen.zip"
    )
    left = (await table.play("gm: /homebrew list")).to("gm")
    assert ("Stout" in left, "Reed Dart" in left, "Bog Wight" in left) == (True, False, False)
    assert "nothing from that file" in await table.refused("gm: /homebrew remove file:fen.zip")
    assert "either" in await table.refused("gm: /homebrew remove")
    await table.play("gm: /homebrew import file:fen.zip")
    assert "Reed Dart" in await table.play("gm: /homebrew list")


async def test_the_end_says_whose_xp_was_not_counted(table):
    out = await table.play(f"""
        gm: /fight start
        {ANA}
        ana: /join
        gm: /fight add monster:goblin count:2
        gm: /hp target:Goblin 1 change:-20
        gm: /fight end
    """)
    assert "not counted: Goblin 2, worth 50 XP" in out.to("gm")
    assert "not counted" not in out.public
    assert "in round" not in out.public.partition("Fight · over")[2]


async def test_a_level_says_what_is_left_to_choose(table):
    await table.play("""
        gm: /fight start
        ana: /character create name:Ana class:fighter level:1
        gm: /xp award amount:900
    """)
    second = (await table.play("ana: /character level")).public
    assert ("another level" in second, "subclass" in second) == (True, False)
    third = (await table.play("ana: /character level")).public
    assert ("another level" in third, "Choose a fighter subclass" in third) == (False, True)


async def test_an_older_file_says_that_it_lowers_the_level(table):
    out = await table.play(f"gm: /fight start\n{ANA}\nana: /character export")
    file = out.files[0]
    await table.play("ana: /character edit level:5")
    again = await table.play(f'ana: /character import file:"{file}"')
    assert "The file is of level 3, and the sheet was of level 5." in again


async def test_2024_says_what_it_leaves_to_the_player(table):
    assert "background" not in await table.play(f"gm: /fight start\n{ANA}")
    await table.play("gm: /campaign settings edition:2024")
    made = await table.play("bo: /character create name:Bo class:fighter level:1")
    assert "No background is applied" in made
    edited = await table.play("bo: /character edit feats:grappler, alert")
    assert "does not check what Grappler needs: Level 4+" in edited
    assert "what Alert needs" not in edited


async def test_the_panel_counts_potions_and_not_the_whole_pack(table):
    out = await table.play(f"""
        gm: /fight start
        {ANA}
        ana: /item add name:torch count:10
        ana: /item add name:potion of healing count:2
        ana: /join
    """)
    (line,) = (each for each in out.to("ana").splitlines() if "Second Wind 1/1" in each)
    assert ("Potion of Healing ×2" in line, "Torch" in line) == (True, False)


async def test_words_between_fights_are_told_what_works_then(table):
    await table.play(f"gm: /fight start\n{ANA}")
    assert "Between fights, use /cast" in await table.refused("ana (dm): cure wounds on me")


def test_no_reply_cites_a_rule_by_its_code_unless_to_name_a_switch():
    cited = re.compile(r'(?:Refusal\(|append\(|text = |^\s+)f?"[^"]* \([CSW]\d+\)(?! (is|are) sw)')
    root = Path(__file__).parents[2]
    files = (path for part in ("rules", "bot/cogs") for path in (root / part).rglob("*.py"))
    assert [line for f in files for line in f.read_text().splitlines() if cited.search(line)] == []


def test_a_square_is_not_taken_for_a_rules_code():
    assert plainly("Skeleton (C4) is in the way.") == "Skeleton (C4) is in the way."


@pytest.mark.parametrize(
    ("words", "answer"),
    [
        *[(words, "Yes") for words in ("yeah burn him", "Yep!", "do it", "👍", "hell yes")],
        *[(words, "No") for words in ("nah", "no thanks", "Nope, save it", "pass")],
        ("not this round", "Not this round"),
        *[(words, None) for words in ("no wait yes", "yeah no", "ok what is it?", "no idea")],
    ],
)
def test_a_question_is_answered_as_people_speak(words, answer):
    options = tuple(map(Option, ("Yes", "No", "Not this round", "Always", "Never")))
    question = PromptView(
        id=1, member=1, text="Cast Shield?", options=options, facts=(), usual="No"
    )
    if answer is None:
        with pytest.raises(Refusal):
            meant(question, words)
    else:
        assert meant(question, words) == answer
