"""Every move of chips."""
