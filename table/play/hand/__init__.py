"""The steps of a hand and of a shoe. Start at `lifecycle`."""
