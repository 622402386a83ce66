"""`make soak`: real processes, killed again and again under load, and then held to their word."""
