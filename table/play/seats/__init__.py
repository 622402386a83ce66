"""Who has a seat, who waits for one, and who is waited for."""
