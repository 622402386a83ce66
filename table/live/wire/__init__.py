"""What every socket has in common: its handshake, its frames and its limits."""
