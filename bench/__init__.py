"""Benchmarks, which the tests never run. See docs/performance.md."""
