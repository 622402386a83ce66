"""The one write path: lock a table, decide, write, number the events, commit."""
