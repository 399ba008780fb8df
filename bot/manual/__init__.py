"""What the bot says about itself: the house rules, their settings and the help pages."""
