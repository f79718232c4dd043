"""Every rule that joins the standard ones through `Rule`, and the functions that they add."""

from rules.abilities.diseases import Diseases
from rules.abilities.moments import Moments
from rules.abilities.triggers import Triggers
from rules.features.rule import ClassFeatures
from rules.house_rules import HOUSE_RULES
from rules.manoeuvres.moves import Moves
from rules.manoeuvres.seizing import Seizing
from rules.manoeuvres.strikes import Strikes
from rules.monsters.lasting_wounds import LastingWounds
from rules.monsters.presence import Presence
from rules.monsters.reactions import Reactions
from rules.spells.barriers import Barriers
from rules.spells.blasts import Blasts
from rules.spells.confusion import Confusion
from rules.spells.directed import Directed
from rules.spells.dispelling import Dispelling
from rules.spells.mirror_image import MirrorImage
from rules.spells.planes import Planes
from rules.spells.raising import Raising
from rules.spells.remedies import Remedies
from rules.spells.restoration import Restoration
from rules.spells.sanctuary import Sanctuary
from rules.spells.shadows import Shadows
from rules.spells.shapes import Shapes
from rules.spells.speech import Speech
from rules.spells.steps import Steps
from rules.spells.summoning import Summoning
from rules.spells.suppression import Suppression
from rules.spells.weapon_spells import WeaponSpells
from rules.srd.turning import Turning
from rules.table import Function, Rule

RULES: tuple[Rule, ...] = (
    Triggers(),
    Moments(),
    ClassFeatures(),
    Diseases(),
    Restoration(),
    Blasts(),
    Directed(),
    Planes(),
    Raising(),
    Remedies(),
    Shapes(),
    Summoning(),
    WeaponSpells(),
    Steps(),
    Shadows(),
    Dispelling(),
    Suppression(),
    Speech(),
    # These may stop a spell or an attack, and are asked in this order.
    Sanctuary(),
    Confusion(),
    Barriers(),
    MirrorImage(),
    Seizing(),
    Moves(),
    Strikes(),
    Turning(),
    Reactions(),
    LastingWounds(),
    Presence(),
    *HOUSE_RULES,
)

FUNCTIONS: dict[str, Function] = {
    name: function for rule in RULES for name, function in rule.functions.items()
}
