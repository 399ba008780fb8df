"""The database: its tables, its stored formats and its transactions. It knows no rules of play."""
