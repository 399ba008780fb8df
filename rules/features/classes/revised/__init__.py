"""The scripts that the classes of 2024 name, where 2014 has none or another."""
