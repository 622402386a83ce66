"""Finding a table for a guest who has not chosen one."""
