"""Guests who host. Here is who may ask for what, and how much; `pit` does it and logs it."""
