"""What every page of admin is built from, whatever its subject."""
