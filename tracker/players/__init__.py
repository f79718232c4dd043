"""What the players may see, and the ways it reaches them."""
