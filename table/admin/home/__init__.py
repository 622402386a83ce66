"""Admin's first page, which hosts know as the floor."""
