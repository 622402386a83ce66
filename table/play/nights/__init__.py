"""Seats across the tables of a night."""
