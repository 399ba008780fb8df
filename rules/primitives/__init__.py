"""What plays a pack's entries: modifiers, triggers, actions and lasting areas."""
