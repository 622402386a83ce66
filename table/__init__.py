"""The baccarat table: one Django app."""
