"""Contests between two creatures: grappling, tripping and the like, and monsters' holds."""
