"""`python -m benchmarks [MODULE...]` prints one Markdown table. Exits 1 if a target is missed."""

import argparse
import importlib
import os
import pkgutil
import platform
import sys

import benchmarks.rows
from benchmarks.harness import Disagreement


def _print_row(*cells: str) -> None:
    print(f"| {' | '.join(cells)} |", flush=True)


def main() -> int:
    known = [module.name for module in pkgutil.iter_modules(benchmarks.rows.__path__)]
    parser = argparse.ArgumentParser(prog="python -m benchmarks")
    parser.add_argument("modules", nargs="*", help=f"any of: {', '.join(known)} (default: all)")
    chosen = parser.parse_args().modules or known
    if unknown := sorted(set(chosen) - set(known)):
        parser.error(f"no such rows: {', '.join(unknown)}. Choose from {', '.join(known)}.")
    machine = f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores"
    print(f"Python {platform.python_version()} on {machine}\n")
    _print_row("Work", "WEGO", "Peer", "Speed", "Target", "Met")
    _print_row(*["---"] * 6)
    missed = False
    for name in chosen:
        for row in importlib.import_module(f"benchmarks.rows.{name}").rows():
            *cells, met = row.result()
            _print_row(*cells, "yes" if met else "NO")
            missed |= not met
    return int(missed)


if __name__ == "__main__":
    try:
        sys.exit(main())
    except Disagreement as disagreement:
        sys.exit(str(disagreement))
