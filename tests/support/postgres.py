"""Runs a command beside a throwaway PostgreSQL server, whose URL is in WEGO_TEST_POSTGRES."""

import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
import uuid
from contextlib import asynccontextmanager, contextmanager
from pathlib import Path

import asyncpg
import pytest
from sqlalchemy import make_url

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


@contextmanager
def pooler(url, mode):
    """The same URL, by way of a throwaway PgBouncer in that mode."""
    program = shutil.which("pgbouncer") or shutil.which("pgbouncer", path="/usr/sbin")
    if not program:
        pytest.skip("PgBouncer is not installed. On Debian: apt-get install pgbouncer")
    server, port = make_url(url), _free_port()
    with tempfile.TemporaryDirectory(prefix="wego-pgbouncer-") as folder:
        Path(folder).chmod(0o755)
        Path(folder, "users").write_text('"postgres" "sesame"\n')
        Path(folder, "ini").write_text(
            f"[databases]\n{server.database} = host=127.0.0.1 port={server.port}\n"
            f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\n"
            f"auth_type = scram-sha-256\nauth_file = users\npool_mode = {mode}\n"
        )
        user = "nobody" if os.geteuid() == 0 else None
        how = {"user": user, "cwd": folder, "stderr": subprocess.DEVNULL}
        with subprocess.Popen([program, "ini"], **how) as child:
            try:
                while not _listens(port):
                    assert child.poll() is None, "PgBouncer did not start"
                    time.sleep(0.01)
                yield server.set(port=port, password="sesame").render_as_string(False)
            finally:
                child.kill()


def _listens(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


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
