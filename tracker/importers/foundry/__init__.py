"""Actors exported from Foundry's D35E system."""
