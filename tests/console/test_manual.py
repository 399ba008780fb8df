"""Every script in the README and the manual plays from an empty table, with no refusal."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
SCRIPTS = {
    f"{page.name}-{number}": script
    for page in (ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md")))
    for number, script in enumerate(
        re.findall(r"```wego\n(.*?)```", page.read_text("utf-8"), re.S), 1
    )
}


@pytest.mark.parametrize("name", sorted({"README.md-1", *SCRIPTS}))
async def test_an_example_plays(table, name):
    out = await table.play(SCRIPTS[name], refusals=True)
    assert out.messages
    assert out.refusals == []
