"""Special abilities, read from the words of a stat block into the notation for abilities."""
