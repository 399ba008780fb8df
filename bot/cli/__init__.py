"""The `wego` command line."""
