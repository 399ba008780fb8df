"""What the bot's messages look like, and how they reach whoever asked."""
