"""The keys under which any command takes what was really rolled."""

# The keys under which any command takes the dice that were really rolled, with each die's
# sides where those are fixed.
DICE_KEYS: dict[str, tuple[int | None, str]] = {
    "stabilise": (100, "d% to stabilise"),
    "wake": (100, "d% to wake or start healing, for one who is stable"),
    "save": (20, "d20, any save"),
    "check": (20, "d20, a skill, ability, grapple or caster level check"),
    "control": (20, "d20, a Control check"),
    "drain": (None, "the sum of the spell-drain dice"),
    "spells": (10, "d10s to keep spells after near death"),
    "hours": (12, "d12, the hours of rest that care saves"),
    "levels": (None, "the sum for enervation or energy drain"),
    "attack": (20, "d20, an attack"),
    "confirm": (20, "d20, to confirm a threat"),
    "damage": (None, "the sum of the dice for damage, healing or any other amount"),
    "duration": (None, "the sum for a rolled duration or recharge"),
    "sr": (20, "d20, against spell resistance"),
    "miss": (100, "d% against a miss chance, where a low roll hits"),
    "chance": (100, "d% for confusion, or for what a spell does only sometimes"),
    "initiative": (20, "d20, initiative"),
}
# The keys under which any command takes totals, which hold every bonus already.
TOTAL_KEYS = {
    "hit": "an attack's total: 23, or 23crit, 23threat, nat20 or nat1",
    "confirmed": "the total to confirm a threat",
    "dealt": "the total of damage or healing; 10+4 keeps a second kind apart",
    "saved": "a save's total, or nat20 or nat1",
    "checked": "the total of any check, initiative and Control included",
}
