"""Guests and their chips, and what a host does about either."""
