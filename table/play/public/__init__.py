"""The type of everything that a socket is sent. `show` fills them in."""
