"""The other processes of the house: notes to them, and tables shared with them or sent there."""
