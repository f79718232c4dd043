"""Every rule that joins the standard ones through `Rule`, and every function."""

from rules.abilities import by_hand, diseases
from rules.abilities.moments import Moments
from rules.abilities.triggers import Triggers
from rules.burdens import Burdens
from rules.features import points
from rules.features.rule import ClassFeatures
from rules.functions import FUNCTIONS
from rules.gear.absorption import Absorption
from rules.gear.casting import SpellFailure
from rules.gear.regeneration import Regeneration
from rules.gear.rule import Equipment
from rules.hazards import doses, falls
from rules.hazards.exposure import Exposure
from rules.hazards.scenes import Scenes
from rules.hazards.traps import Traps
from rules.house_rules import HOUSE_RULES
from rules.manoeuvres import moves, splash, strikes
from rules.manoeuvres.riding import Riding
from rules.manoeuvres.seizing import Seizing
from rules.monsters import (
    contact,
    corrosion,
    giants,
    restrictions,
    returning,
    shapeshifting,
    spoiling,
)
from rules.monsters.blights import Cures
from rules.monsters.heads import Heads
from rules.monsters.lasting_wounds import LastingWounds
from rules.monsters.presence import Presence
from rules.monsters.reactions import Reactions
from rules.monsters.scars import Scars
from rules.spells import (
    blasts,
    dispelling,
    raising,
    restoration,
    shadows,
    shapes,
    spectral_hand,
    steps,
    wind,
)
from rules.spells.allegiance import Allegiance
from rules.spells.barriers import Barriers
from rules.spells.confusion import Confusion
from rules.spells.directed import Directed
from rules.spells.enclosures import Enclosures
from rules.spells.later import Later
from rules.spells.mirror_image import MirrorImage
from rules.spells.planes import Planes
from rules.spells.remedies import Remedies
from rules.spells.ruin import Ruin
from rules.spells.sanctuary import Sanctuary
from rules.spells.speech import Speech
from rules.spells.summoning import Summoning
from rules.spells.suppression import Suppression
from rules.spells.sustaining import Sustaining
from rules.spells.weapon_spells import EnchantedAmmunition
from rules.srd import turning
from rules.srd.withdrawal import Withdrawal
from rules.table import Rule, Rulebook

__all__ = ["FUNCTIONS", "RULES"]

# Importing these declares their functions.
_DECLARING = (
    by_hand,
    doses,
    diseases,
    points,
    falls,
    moves,
    splash,
    strikes,
    turning,
    blasts,
    dispelling,
    raising,
    restoration,
    shadows,
    shapes,
    shapeshifting,
    spoiling,
    contact,
    corrosion,
    giants,
    restrictions,
    returning,
    spectral_hand,
    steps,
    wind,
)
_JOINING: tuple[Rule, ...] = (
    Triggers(),
    Moments(),
    ClassFeatures(),
    Directed(),
    Planes(),
    Remedies(),
    Summoning(),
    Suppression(),
    Speech(),
    Sustaining(),
    Later(),
    Equipment(),
    Burdens(),
    Regeneration(),
    SpellFailure(),
    # These may stop a spell or an attack, and are asked in this order.
    Ruin(),
    EnchantedAmmunition(),
    Enclosures(),
    Allegiance(),
    Traps(),
    Exposure(),
    Withdrawal(),
    # These may stop a spell or an attack, and are asked in this order.
    Scenes(),
    Sanctuary(),
    Confusion(),
    Barriers(),
    Absorption(),
    MirrorImage(),
    Riding(),
    Seizing(),
    Reactions(),
    LastingWounds(),
    Cures(),
    Scars(),
    Presence(),
    Heads(),
    *HOUSE_RULES,
)
RULES = Rulebook(_JOINING)
