"""The benchmark: `python -m tests.bench`. docs/performance.md has the method."""
