"""The traits and tags of our own coining that more than one rule acts on.

Words of the game itself, such as `prone` or `evasion`, are written out where they are used.
"""

# Traits, which a sheet or an effect gives
OUT_OF_THE_FIGHT = "out-of-the-fight"  # Nothing hurts it, and play doesn't wait for it.
SUMMONED = "summoned"  # The effect keeps its bearer here, and the bearer leaves with it.
UNSLAYABLE = "unslayable"  # What would kill it outright knocks it out instead.
UNWARDED = "unwarded"  # Its own damage reduction and immunity to magic don't count.
BLINKING = "blinking"  # It is on the Ethereal Plane for half of the time.
RANGED_ONLY = "ranged-only"  # The effect's reduction or miss chance meets only ranged attacks.
ENDS_FOR_ALL = "shared"  # When one bearer ends it early, it ends for all of that casting.

# Tags of an ability
EXTRAORDINARY = "extraordinary"  # It isn't magic.
INSTANTANEOUS = "instantaneous"  # What it leaves behind can't be dispelled or extended.
PERSONAL = "personal"  # It works only on its caster.
WORDLESS = "wordless"  # It has no verbal component.
GESTURES = "gestures"  # It has a somatic component.

DISARMED = "disarmed"  # the name of an effect, whose source is the weapon that was lost


def spells_to_level(level: int) -> str:
    """Returns what an immunity or a bonus names, to count for spells of up to that level."""
    return f"spells-to-level-{level}"
