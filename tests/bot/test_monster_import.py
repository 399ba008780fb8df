"""What the GM is told by /fight import, and how the monsters then fight."""

BLOCK = """{name}
Small beast, unaligned
AC {ac}
HP 40
STR 12 DEX 14 CON 12 INT 2 WIS 10 CHA 4
CR 1
Actions
Multiattack. The newt makes two attacks, using Nip and Spit in any combination.
Nip. Melee Attack Roll: +3, reach 5 ft. Hit: 2 Piercing damage.
Spit. Ranged Attack Roll: +3, range 30 ft. Hit: 1 Acid damage.
"""


def newts(tmp_path, count, bad=()):
    blocks = (
        BLOCK.format(name=f"Newt {n}", ac=99 if n in bad else 12) for n in range(1, count + 1)
    )
    (tmp_path / "newts.txt").write_text("\n".join(blocks))
    return "gm: /fight import file:newts.txt"


async def test_a_bad_block_is_named_and_the_rest_can_fight(table, tmp_path):
    await table.play("gm: /fight start\nana: /character create name:Ana class:fighter level:5")
    told = (await table.play(newts(tmp_path, 3, bad=[2]))).to("gm")
    assert "Imported 2 of 3: Newt 1 and Newt 3" in told
    assert "“Newt 2” was left out. A monster's AC must be" in told
    assert "Newt 3: it has no speed" in told
    out = await table.play("""
        ana: /join
        gm: /fight add monster:"newt 3"
        gm: /declare who:foes action:multiattack target:Ana
        ana: /declare action:wait
        dice d20 2
        gm: /resolve
    """)
    assert out.public.count("2 + 3 = 5") == 2


async def test_notes_too_long_for_the_channel_are_all_in_a_file(table, tmp_path):
    await table.play("gm: /fight start")
    out = await table.play(newts(tmp_path, 235, bad=[200]))
    (message,) = out.messages
    (attached,) = message.files
    assert "Imported 234 of 235" in message.text
    assert "“Newt 200” was left out" in message.text
    assert attached.read_text(encoding="utf-8").count("it has no speed") == 234


async def test_the_gm_lists_the_attacks_of_a_multiattack_that_was_not_read(table, tmp_path):
    block = BLOCK.format(name="Newt", ac=12).replace("two attacks", "one attack for each head")
    (tmp_path / "newt.txt").write_text(block)
    await table.play("gm: /fight start\nana: /character create name:Ana class:fighter level:5")
    told = (await table.play("gm: /fight import file:newt.txt")).to("gm")
    assert "the GM will be asked about Multiattack" in told
    out = await table.play("""
        ana: /join
        gm: /fight add monster:newt
        gm: /declare who:foes action:"nip, nip, nip" target:Ana
        ana: /declare action:wait
        dice d20 2
        gm: /resolve
    """)
    assert out.public.count("2 + 3 = 5") == 3
