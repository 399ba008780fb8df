"""`wego`, and `python -m bot`."""

import io
import sys

from bot import interpreter
from rules.refusals import Refusal


def main() -> None:
    interpreter.tune()
    from bot.cli.commands import app  # not at the top, where each worker process would load it

    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # Not every terminal can show an emoji.
    try:
        app(prog_name="wego")
    except Refusal as refusal:
        sys.exit(" ".join(str(refusal).split()))
    except OSError as error:
        if error.strerror is None:
            raise
        sys.exit(f"Cannot use {error.filename or 'a file'}: {error.strerror.lower()}.")


if __name__ == "__main__":
    main()
