"""A typed sentence as an order: it is reworded, cut into tokens, parsed, and then drafted."""
