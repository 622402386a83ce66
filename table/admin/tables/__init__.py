"""A table's settings, how it stands, the way in to it, and what a host does there."""
