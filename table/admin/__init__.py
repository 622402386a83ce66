"""The host's pages in Django admin."""
