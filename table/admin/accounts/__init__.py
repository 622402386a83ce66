"""Staff accounts, their groups, and logging in."""
