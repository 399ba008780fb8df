"""The slash commands and listeners. Each module here is loaded as an extension."""
