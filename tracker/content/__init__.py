"""Spells and abilities as data: ours in this folder, and the user's over them."""
