"""What differs on a live bot: the pause between board edits."""

from dataclasses import replace

from bot.client import Wego


async def test_quick_changes_make_one_edit_of_the_board(new_table):
    def live(host, **shards):
        return Wego(replace(host, throttled=True), **shards)

    async with new_table(client=live) as table:
        await table.play("""
            gm: /fight start name:Ambush
            ana: /character create name:Ana class:fighter level:3 hp:90
            ana: /join
        """)
        hurried = await table.play("\n".join(f"gm: /hp target:Ana change:={n}" for n in (71, 72)))
        assert "Ambush" not in hurried.public
        (edit,) = (await table.play("wait 3s")).messages
        assert "72" in edit.text
