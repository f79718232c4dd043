"""A creature as the screen shows it: its row in the order, its card and its sheet."""
