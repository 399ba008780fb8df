"""The Discord bot: cogs, services, store and the local table."""
