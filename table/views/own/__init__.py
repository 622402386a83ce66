"""What is one guest's own: signing in, and their page."""
