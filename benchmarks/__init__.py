"""Speed and memory, measured beside other libraries. Run with `python -m benchmarks`."""
