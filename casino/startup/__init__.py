"""What `serve` checks, opens and prints before the first guest comes."""
