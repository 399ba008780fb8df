"""From what a member types to an order that a creature holds (W1, W4, W5)."""
