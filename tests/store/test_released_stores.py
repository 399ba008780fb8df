"""Every release must open the store that each earlier one left mid-round, and play on."""

import json
import shutil

import pytest

from bot.settings import database_url
from tests.support.release import RELEASED

STORES = {"1.0.0", *(path.stem for path in RELEASED.glob("*.sqlite"))}


def within(old, new):
    """`new`, less any fields that later releases have added."""
    if isinstance(old, dict):
        return {key: within(old[key], new[key]) for key in old}
    if isinstance(old, list) and len(old) == len(new):
        return [within(*pair) for pair in zip(old, new, strict=True)]
    return new


@pytest.mark.parametrize("release", sorted(STORES))
async def test_an_earlier_releases_fight_plays_on(release, new_table, tmp_path):
    store = shutil.copy(RELEASED / f"{release}.sqlite", tmp_path / "wego.db")
    written = json.loads((RELEASED / f"{release}.json").read_text())
    async with new_table(database=database_url(store)) as table:
        assert within(written, await table.export()) == written
        assert "Bless" in await table.play("ana: /fight log")
        assert "Goblin 3" in (await table.play("dice d20 12\ngm: /resolve")).public
        await table.play("gm: /undo\ngm: /undo\ngm: /undo\ngm: /undo")
        assert (await table.fight())["round"] == 1
        before = (await table.character("Ana"))["xp"]
        await table.play("gm: /fight end xp:1000")
        assert (await table.character("Ana"))["xp"] == before + 500
