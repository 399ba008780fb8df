"""Where the bot leans on a part of a library that is not public, a test fails if that part changes.

Those that would fail aloud are named in `LEANED_ON`. Those that would only stop working are here.
"""

import ast
import asyncio
import inspect
import re
from pathlib import Path

import discord
import numba
import numpy as np
import pytest
import simcord

from bot.cli.logs import DiscreetFormatter
from bot.client import is_handler
from bot.ui import controls
from rules.kernels._jit import kernel, lean_kernel
from tests.support.openings import DUEL

ROOT = Path(__file__).parents[1]
TO_A_FORM = 'ana: /declare\nana: press "Options"\nana: press "Ready or note…"'
LEANED_ON = {
    "_connection": "test_an_interaction_is_delivered_twice_even_across_a_restart",
    "_try_clear_expired_ratelimits": (
        "test_a_message_to_a_new_channel_does_not_walk_every_other_channels_limits"
    ),
    "_invoke_with_namespace": "test_discord_py_still_runs_a_command_from_a_namespace",
    "_params": "test_every_text_option_states_its_maximum_and_is_held_to_it_first",
    "_settle_internal": "test_the_simulator_settles_with_the_tables_patience",
    "_interaction": "test_a_script_may_type_in_a_forms_menu",
    "_cache": "test_code_is_reused_until_a_callee_changes_or_the_file_is_damaged",
    "_rebuild": "test_code_is_reused_until_a_callee_changes_or_the_file_is_damaged",
    "_reduce": "test_code_is_reused_until_a_callee_changes_or_the_file_is_damaged",
}
# Reached through `self` or overridden, and so not found by the search.
INHERITED = {"_connection", "_settle_internal"}
DOCUMENTED = {"_replace", "_asdict", "_fields", "_make", "_exit", "_mapping"}


def borrowed_names(source):
    """The private attributes that a file uses and does not itself define."""
    nodes = list(ast.walk(ast.parse(source)))
    private = [n for n in nodes if isinstance(n, ast.Attribute) and re.match("_[a-z]", n.attr)]
    own = {node.name for node in nodes if isinstance(node, ast.FunctionDef)}
    own |= {node.attr for node in private if ast.unparse(node.value) in ("self", "cls")}
    return {node.attr for node in private} - own


def test_every_private_name_of_another_library_is_listed_with_its_test():
    sources = (path for package in ("bot", "rules") for path in (ROOT / package).rglob("*.py"))
    used = INHERITED.union(*(borrowed_names(path.read_bytes()) for path in sources))
    assert used - DOCUMENTED == LEANED_ON.keys()
    tests = "".join(path.read_text("utf-8") for path in (ROOT / "tests").rglob("test_*.py"))
    assert [test for test in LEANED_ON.values() if f"def {test}(" not in tests] == []


async def test_commands_clicks_forms_and_words_run_in_tasks_known_as_handlers(table):
    await table.play(DUEL + "    ana: /declare action:dodge")
    known = []
    table.client.services.gateway.listeners.append(
        lambda _: known.append(is_handler(asyncio.current_task()))
    )
    for lines in (
        "gm: /hp target:Ana change:-1",
        'ana: /declare\nana: press "Withdraw"',
        "ana (dm): attack goblin 1",
        f'{TO_A_FORM}\nana: fill "Note for the GM" "Hi"',
    ):
        known.clear()
        await table.play(lines)
        assert set(known) == {True}, lines
    assert not is_handler(asyncio.current_task())


async def test_discord_py_keeps_no_view_and_no_form_that_it_is_given(table):
    await table.play(DUEL + TO_A_FORM)
    kept = table.client._connection._view_store
    assert (kept._views, kept._synced_message_views, kept._modals) == ({}, {}, {})
    assert list(kept._dynamic_items.values()) == [controls.Control]


def test_discord_py_still_runs_a_command_from_a_namespace():
    invoke = inspect.signature(discord.app_commands.Command._invoke_with_namespace)
    namespace = inspect.signature(discord.app_commands.Namespace)
    assert list(invoke.parameters) == ["self", "interaction", "namespace"]
    assert list(namespace.parameters) == ["interaction", "resolved", "options"]


async def test_what_discord_py_logs_of_a_failed_click_is_still_kept_out_of_the_log(
    table, monkeypatch
):
    async def broken(*_):
        raise RuntimeError

    await table.play(DUEL)
    monkeypatch.setattr(controls.Control, "callback", broken)
    await table.play_line(1, 'ana: press "Declare"')
    record = table.errors[0]
    table.errors.clear()
    assert "Control" in record.getMessage()
    assert "Control" not in DiscreetFormatter([]).format(record).partition("\n")[0]


async def test_the_simulator_settles_with_the_tables_patience(table, monkeypatch):
    asked, settle = [], simcord.Env._settle_internal

    async def watched(env, **how):
        asked.append(how["timeout"])
        await settle(env, **how)

    monkeypatch.setattr(simcord.Env, "_settle_internal", watched)
    await table.play("ana: /roll dice:1d6")
    assert set(asked) == {300}


async def test_the_simulator_takes_the_ids_that_the_table_chooses(table):
    assert table.server.member("ana").id == table.server.learn("ana")
    assert table.server.channel_named("cellar").name == "cellar"


@pytest.fixture
def _no_disk_cache(monkeypatch):
    monkeypatch.setattr("rules.kernels._cache._directories", tuple)


@pytest.mark.usefixtures("_no_disk_cache")
def test_a_lean_kernel_is_still_compiled_without_reference_counts():
    with pytest.raises(numba.NumbaError, match="NRT"):
        lean_kernel(lambda: np.empty(1))()


@pytest.mark.usefixtures("_no_disk_cache")
def test_a_kernel_is_compiled_once_whatever_constants_it_is_passed():
    double = kernel(lambda number: 2 * number)
    assert kernel(lambda: double(1) + double(2))() == 6
    assert double.signatures == [(numba.int64,)]
