"""Standings in one process: `boards` keeps them fresh, and `following` pushes them to sockets."""
