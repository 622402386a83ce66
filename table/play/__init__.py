"""Every change to a table: lock it, decide in memory, write, commit. See docs/architecture.md."""
