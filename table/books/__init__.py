"""Reading the records. Nothing here writes, or takes a table's lock."""
