"""Creatures from outside: stat blocks, party files and the library."""
