"""Benchmarks. `scripts/bench` runs those in `speed`; the others are run as modules."""
