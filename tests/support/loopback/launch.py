"""`python launch.py PORT ARGUMENTS` is `wego ARGUMENTS`, with Discord at that loopback port."""

import asyncio
import os
import sys

import discord
import yarl

from bot.__main__ import main


def launch():
    port = int(sys.argv.pop(1))
    discord.http.Route.BASE = f"http://127.0.0.1:{port}/api/v10"
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://127.0.0.1:{port}/gateway")
    if os.environ.get("SIGNALS_AS_ON_WINDOWS"):
        sys.modules["uvloop"] = None
        unsupported = asyncio.AbstractEventLoop.add_signal_handler
        asyncio.SelectorEventLoop.add_signal_handler = unsupported
    main()


if __name__ == "__main__":
    launch()
