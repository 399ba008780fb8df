"""WE-GO rounds: taking orders, and resolving them together."""
