"""Casting, and the few spells that need code. All the others are data in `tracker.content`."""
