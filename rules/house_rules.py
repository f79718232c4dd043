"""The house rules, apart from the whole rulebook, which the screen's first frame doesn't load."""

from rules.energy_drain import EnergyDrain
from rules.near_death import NearDeath
from rules.spell_drain import SpellDrain
from rules.table import Rules

HOUSE_RULES: Rules = (NearDeath(), EnergyDrain(), SpellDrain())
