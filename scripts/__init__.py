"""For those who run the project from a checkout. None of it is in the wheel."""
