"""Pages, and the few HTTP calls that they make."""
