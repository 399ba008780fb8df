import pytest
from PIL import Image


async def test_a_roll_is_public_with_its_parts_and_comment(table):
    out = await table.play("""
        dice d6 6 5 4 1
        ana: /roll dice:"4d6kh3+2 for strength"
    """)
    assert out.public == "🎲 for strength\n4d6kh3 (6, 5, 4, ~~1~~) + 2 = **17**"


async def test_a_private_roll_and_one_in_a_dm_reach_only_the_roller(table):
    out = await table.play("""
        dice d20 20 15
        ana: /roll dice:"1d20+5 check" private:true
        bob (dm): /roll dice:1d20
    """)
    assert not out.public
    assert out.to("ana").endswith("= **30**")
    assert out.dms("bob").endswith("= **15**")


async def test_the_seed_decides_the_dice_and_each_roll_has_its_own(new_table):
    async def two_rolls(seed):
        async with new_table(seed=seed) as table:
            out = await table.play("ana: /roll dice:5d1000\nana: /roll dice:5d1000")
            return [message.text for message in out.messages]

    first, second = await two_rolls(3)
    assert first != second
    assert await two_rolls(3) == [first, second]


@pytest.mark.parametrize(
    ("dice", "total"),
    [("10000d1", 10_000), ("9000d1 " + "_" * 480, 9000), ("20#400d1[" + "🔥" * 60 + "]", 8000)],
    ids=["many dice", "long comment", "emoji"],
)
async def test_a_long_roll_is_one_message_that_ends_in_its_total(table, dice, total):
    (message,) = (await table.play(f'ana: /roll dice:"{dice}"')).messages
    assert message.text.endswith(f"**{total}**")


async def test_a_comment_neither_pings_nor_formats(table):
    out = await table.play('ana: /roll dice:"1d1 @everyone **now**"')
    assert "@everyone" not in out
    assert r"\*\*now\*\*" in out


async def test_bad_dice_are_refused_privately(table):
    for command in ("roll", "odds"):
        assert "10,000" in await table.refused(f"ana: /{command} dice:10001d6")


async def test_odds_give_a_chart_and_the_chance_of_the_target(table):
    out = await table.play("ana: /odds dice:2d6+3 target:10")
    assert "10 or more: 58.3%" in out.public
    assert "Average 10, median 10." in out.public
    assert "exact" in out.public
    with Image.open(out.files[0]) as chart:
        assert chart.format == "PNG"


async def test_c1_odds_include_the_open_end(table):
    assert "21 or more: 2.5%" in await table.play('ana (dm): /odds dice:"1d20 check" target:21')


async def test_odds_say_when_they_are_sampled(table):
    assert "sampled from" in await table.play("ana: /odds dice:1d1000000*1d1000000")
