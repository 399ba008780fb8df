"""The rules of WEGO, with no need of Discord or a database."""
