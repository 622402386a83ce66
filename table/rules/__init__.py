"""The game itself. Nothing here knows Django, reads a clock or owns a source of chance."""
