"""The local table: the real bot on a simulated Discord server, played from scripts."""
