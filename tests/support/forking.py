"""Real processes that skip the imports, which are most of a start.

Each is forked from a server that has imported the bot and run none of it. The tests of `wego play`,
the installs and the benchmarks start from nothing.
"""

import asyncio
import multiprocessing
import os
import pkgutil
import signal
import sys
import tempfile
from pathlib import Path
from subprocess import CompletedProcess

import bot.cogs
from bot.__main__ import main

if sys.platform == "linux":
    _CONTEXT = multiprocessing.get_context("forkserver")
    _COGS = [cog.name for cog in pkgutil.iter_modules(bot.cogs.__path__, "bot.cogs.")]
    _CONTEXT.set_forkserver_preload(["bot.cli.commands", "bot.cli.serving", *_COGS])
else:  # where a fork is unsafe
    _CONTEXT = multiprocessing.get_context("spawn")


class Child:
    """`program()`, with this command line. It is handled like one of asyncio's processes."""

    def __init__(self, program, arguments, *, env, cwd, stdout, stderr):
        how = (program, [*map(str, arguments)], env, cwd, stdout, stderr)
        self._process = _CONTEXT.Process(target=_run, args=how)
        self._process.start()
        self.pid = self._process.pid
        self.join, self.kill = self._process.join, self._process.kill

    @property
    def returncode(self):
        return self._process.exitcode

    async def wait(self):
        while self.returncode is None:  # noqa: ASYNC110
            await asyncio.sleep(0.01)
        return self.returncode

    def send_signal(self, number):
        if self.returncode is None:
            os.kill(self.pid, number)

    def terminate(self):
        self.send_signal(signal.SIGTERM)


def wego(*arguments):
    """Runs the command to its end, as `subprocess.run` would."""
    with tempfile.TemporaryDirectory(prefix="wego-") as folder:
        out, err = Path(folder, "out"), Path(folder, "err")
        child = Child(main, arguments, env=dict(os.environ), cwd=Path.cwd(), stdout=out, stderr=err)
        child.join()
        return CompletedProcess(arguments, child.returncode, out.read_text(), err.read_text())


def _run(program, arguments, env, cwd, *outputs):
    os.chdir(cwd)
    os.environ.clear()
    os.environ.update(env)
    for number, path in enumerate(outputs, 1):
        with path.open("ab") as file:
            os.dup2(file.fileno(), number)
    sys.argv[1:] = arguments
    program()
