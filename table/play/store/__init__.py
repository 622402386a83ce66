"""Locking tables, reading them into memory and writing their changes. Start at `transaction`."""
