"""What a fight looks like: its board, its story and its panels."""
