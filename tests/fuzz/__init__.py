"""Damaged input of every kind. In `make test` the cases are few, and always the same.

Frames, card files and shoe records are damaged field by field and byte by byte, and commands that
still decode are played at a table. Forms, addresses and flags get overlong values and runs of mixed
accents, and the work of normalising those is counted.
"""
