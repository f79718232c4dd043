"""One module for each `roundkeeper` verb, imported only when that verb runs."""
