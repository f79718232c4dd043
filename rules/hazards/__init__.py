"""Traps, falls, the dangers of a place, and its light and water."""
