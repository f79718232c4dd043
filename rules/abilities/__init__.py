"""The one resolver, for spells, special attacks, poisons, items and the GM's own effects."""
