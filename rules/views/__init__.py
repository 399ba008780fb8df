"""The one door through which a fight's facts leave the rules."""
