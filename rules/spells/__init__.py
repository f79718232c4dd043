"""Spells. They stand above the house rules, since several of them touch one."""
