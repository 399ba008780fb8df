"""Runs a command beside a throwaway PostgreSQL server, whose URL is in WEGO_TEST_POSTGRES."""

import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import uuid
from contextlib import asynccontextmanager, contextmanager
from pathlib import Path

import asyncpg

VARIABLE = "WEGO_TEST_POSTGRES"


@contextmanager
def running_server():
    programs = _programs()
    with tempfile.TemporaryDirectory(prefix="wego-postgres-") as folder:
        user = "nobody" if os.geteuid() == 0 else None  # PostgreSQL will not run as root.
        if user:
            shutil.chown(folder, user)

        def run(program, *arguments):
            command = [programs / program, "-D", f"{folder}/data", *arguments]
            subprocess.run(command, user=user, cwd=folder, check=True, stdout=subprocess.DEVNULL)

        port = _free_port()
        run("initdb", "--username=postgres", "--auth=trust", "--encoding=UTF8", "--no-locale", "-N")
        listen = f"-h 127.0.0.1 -p {port} -k {folder}"
        run("pg_ctl", "start", "--wait", "--log", f"{folder}/log", "--options", listen)
        try:
            yield f"postgresql+asyncpg://postgres@127.0.0.1:{port}/postgres"
        finally:
            run("pg_ctl", "stop", "--mode=immediate")


@asynccontextmanager
async def empty_database():
    """The URL of a new database on that server."""
    server, name = os.environ[VARIABLE], f"wego_{uuid.uuid4().hex}"
    connection = await asyncpg.connect(server.replace("+asyncpg", ""))
    try:
        await connection.execute(f"CREATE DATABASE {name}")
        yield f"{server.rpartition('/')[0]}/{name}"
    finally:
        await connection.execute(f"DROP DATABASE IF EXISTS {name} WITH (FORCE)")
        await connection.close()


def _programs():
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
    initdb = shutil.which("initdb") or (debian and debian[-1])
    if not initdb:
        sys.exit("No PostgreSQL server is installed. On Debian: apt-get install postgresql")
    return Path(initdb).resolve().parent


def _free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


if __name__ == "__main__":
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # Stop the server then too.
    with running_server() as url:
        status = subprocess.run(sys.argv[1:], env={**os.environ, VARIABLE: url}).returncode
    sys.exit(status)
