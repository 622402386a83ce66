"""What guests are shown of the standings, worked out once for routes and sockets. It only reads."""
