"""The baccarat table: one Django app."""

from table import aliases

aliases.answer_for_modules()
