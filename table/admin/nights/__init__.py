"""Starting a night, the page that it is run from, and its tournaments."""
