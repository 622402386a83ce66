"""Sockets, and the Dealer that drives each table's round."""
