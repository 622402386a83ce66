"""What belongs to no table: who a browser is, limits by the minute, and clearing away."""
