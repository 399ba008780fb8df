"""The slash commands and listeners. The client calls each module's `setup`."""
