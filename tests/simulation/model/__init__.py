"""What the house should do, from the rules and the protocol. It imports nothing of the product."""
