"""The books summed up over a scope, as a page or as a file."""
