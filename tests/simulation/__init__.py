"""Seeded evenings of anything at all, held against a model. `python -m tests.simulation --help`."""
