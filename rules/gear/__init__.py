"""Weapons, armor and magic items: what they give, and how they are handled."""
