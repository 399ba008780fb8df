"""Each module here has a `rows()` that yields `Comparison`s and `Budget`s."""
