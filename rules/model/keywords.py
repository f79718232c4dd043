"""Every trait, tag and threat that the rules or our content act on, each declared once.

A typed word that isn't here is refused, unless it is in quotes as the GM's own.
"""

from rules.model.base import Save

OUT_OF_THE_FIGHT = "out-of-the-fight"
OUT_OF_THE_PLANE = "off-the-plane"
SUMMONED = "summoned"
OBJECT = "object"
UNSLAYABLE = "unslayable"
UNWARDED = "unwarded"
HELD_CHARGE = "held-charge"
BLINKING = "blinking"
RANGED_ONLY = "ranged-only"
ENDS_FOR_ALL = "shared"
CLOSES_WOUNDS = "closes-wounds"
WORN_OUT = "worn-out"

# What a sheet, a feature or an effect may give.
TRAITS = {
    "accursed": "Healing it or lifting its curse takes a caster level check.",
    "air-mastery": "Fliers have -1 on attacks and damage against it.",
    "air-walking": "A strong wind carries it along.",
    "alertness": "It has the Alertness feat, to which a familiar adds nothing.",
    "anchor": "When this effect ends on the first target, the whole casting ends.",
    "animated": "Its corpse has been made undead, and can't be raised.",
    "archery-style": "A ranger's combat style is archery.",
    "antimagic": "It is within an antimagic field.",
    "barred-in": "No melee attack passes between it and those outside its cage.",
    "bars-attackers": "Anyone who attacks it must first pass a Will save.",
    "bars-living": "The living can't come within 10 ft. of it, except elementals and outsiders.",
    "bars-plants": "No plant comes within 10 ft.",
    "bars-vermin": "Vermin come within 10 ft. only with a Will save, and are hurt by it.",
    "bars-summoned": "Summoned creatures can't touch it.",
    "behind-cover": "It and those outside the same barrier have cover from each other.",
    "behind-the-hand": "A conjured hand stands between it and the hand's caster.",
    "behind-wind": "A wall of wind turns missiles aside.",
    "blindsight": "It ignores invisibility, blindness and the miss chances of effects.",
    BLINKING: "It is on the Ethereal Plane for half of the time.",
    "cannot-run": "It can't run.",
    "calmed": "It uses no spell or ability against anyone.",
    "burns-off": "An area of fire ends this effect, and burns the bearer if it is flammable.",
    "can-fly": "It has a fly speed. This follows from its sheet.",
    "casts-in-grapple": "In a grapple, its spells and other magic take only a Concentration check.",
    "charmed": "It won't attack the effect's user.",
    CLOSES_WOUNDS: "It is stable at once when it falls, and rest heals it twice as fast.",
    "coils": "The limb that holds can seize others at no penalty, if all are two sizes smaller.",
    "cold-evasion": "It has evasion against cold.",
    "consumed": "Its corpse is gone, and only true resurrection brings it back.",
    "countersung": "It may use the bard's Perform check in place of a save against sound.",
    "cursed-wound": "The wound that began this effect is cursed, and resists healing.",
    "delays-poison": "Poison waits until the effect ends.",
    "darkvision": "It sees in the dark, to 60 ft.",
    "diehard": "It is stable and acts as if disabled at negative hit points.",
    "disbelieving": "It has seen through the illusion that this effect comes from.",
    "distracted": "Casting takes Concentration, at the effect's DC plus the spell's level.",
    "dominated": "It fights on the side of the effect's user.",
    "dust": "Its corpse is dust, which can't be raised.",
    "empty-handed": "It can't pick up what it has dropped.",
    "encircled": "A magic circle holds it, and stops its melee attacks.",
    "enclosed": "Nothing passes between it and those outside the same barrier.",
    "ethereal": "It is on the Ethereal Plane.",
    "evasion": "A passed Reflex save for half takes no damage.",
    "extra-attack": "A full attack has one more swing.",
    "faintly-glowing": "In poor light it can be seen from 30 ft., or 60 with low-light vision.",
    "eschews-materials": "Its spells need no hand for a cheap material component.",
    "feathered-load": "The next object to fall on it deals half damage, and none for the height.",
    "ferocity": "It fights on at negative hit points, with no penalty.",
    "fights-to-the-last": "With ferocity, it never stabilises alone, and dies at minus its Con.",
    "fire-evasion": "It has evasion against fire.",
    "flying": "It stays aloft with no effort, as by magic.",
    "festering": "It can't heal as much damage as this effect has points.",
    "flammable": "Fire does double damage to this effect, as to a web.",
    "fungus": "It is a fungus, which the spells of sunlight burn as they do the undead.",
    "gentle-hold": "Its holder deals it no damage by winning a grapple check.",
    "glued": "It can't get out of the hold of the effect's user.",
    "greased": "It has +10 on a grapple check to resist or escape a hold.",
    "hardness": "Its damage reduction counts against every kind of damage.",
    HELD_CHARGE: "It holds a touch spell, until a touch lands or it casts another.",
    "hive-mind": "It is flat-footed or flanked only if all of its hive are.",
    "inanimate": "It takes a quarter of cold damage, and half from a missile.",
    "infested": "The effect's user is inside it, and takes half as much damage as it does.",
    "loose-swarm": "Weapons hurt it as they do a swarm of Tiny creatures.",
    "metallic": "Its body is of metal.",
    "never-flat-footed": "It is ready before its first turn, though it can be surprised.",
    "mute": "It can't speak.",
    "rakes-afloat": "It adds its rakes to a melee attack that it makes while it swims.",
    "roused-by-attack": "Each attack on it gives a new Will save against the effect.",
    "senses-dulled": "Its blindsight fails.",
    "severable": "A sunder can cut this effect, which has its points as hit points.",
    "sleeps-in-armor": "Sleeping in medium armor doesn't fatigue it.",
    "slack": "A sunder of this effect provokes no attack, and is resisted at -4.",
    "spare-limbs": "It makes attacks of opportunity while it holds another.",
    "stony": "Its body is of stone.",
    "tethered": "This effect ends if it teleports.",
    "tough": "A sunder deals 5 less damage to this effect.",
    "wills-by-cha": "Its Will save goes by Charisma in place of Wisdom.",
    "forewarned": "It is never surprised or flat-footed.",
    "glowing": "It can be seen while invisible, and has no concealment.",
    "half-lit": "It stands in a dim light, however dark the scene.",
    "hard-to-detect": "Another's divination reaches it only on a caster level check.",
    "harried": "Casting takes Concentration, at the effect's DC alone.",
    "harmed-by-sunlight": "It is vulnerable to sunlight, and to spells of sunlight.",
    "hidden-from-animals": "No animal can perceive it.",
    "hidden-from-undead": "The undead can't perceive it, but one with a mind has a Will save.",
    "improved-evasion": "It has evasion, and takes only half damage on a failed Reflex save.",
    "improved-uncanny-dodge": "It can be flanked only by a much better rogue.",
    "in-fog": "An attack on it or by it misses 20% of the time, or 50% from beyond 5 ft.",
    "in-water": "It swims or wades. This follows from its conditions and the scene.",
    "in-the-jaws": "It is in a creature's jaws, and has no Reflex save against that one's breath.",
    "in-gale": "The wind stops all missiles to or from it, except boulders and rays.",
    "incorporeal": "It has no body, and ignores half of what could harm it.",
    "lifesense": "It senses the living as if with blindsight.",
    "light-blindness": "Bright light blinds it.",
    "light-sensitivity": "Bright light dazzles it.",
    "mirror-images": "It has a double for each of this effect's points, up to 8.",
    "lit": "It stands in a light, whatever the scene's.",
    "low-light-vision": "It sees in dim light.",
    "many-headed": "A sunder severs a head, and two grow from the stump.",
    "no-arcane-spells": "It can cast only divine spells.",
    "on-ground": "It neither flies nor swims. This follows from its conditions and the scene.",
    OBJECT: "It is a wall or another thing, which takes no turns.",
    OUT_OF_THE_PLANE: "It can't teleport out of the space that encloses it.",
    OUT_OF_THE_FIGHT: "Nothing hurts it, and play doesn't wait for it.",
    "outlined": "It can be seen while invisible.",
    "outsider-to-magic": "While it lives, spells take it for an outsider.",
    "pounce": "It may make a full attack on a charge.",
    "preserved": "For a day a caster level, its corpse comes no nearer to being past raising.",
    "quaking": "Casting takes Concentration, at DC 20 plus the spell's level.",
    RANGED_ONLY: "This effect's damage reduction or miss chance is only for ranged attacks.",
    "raging": "It can't use Combat Expertise, Concentration, or skills that need patience.",
    "repellent": "The creature that this effect repels can't touch it or attack it in melee.",
    "rebukes": "It rebukes undead, where another would turn them.",
    "ruined": "It can't use the weapon that this effect names.",
    "scarred-by-chaos": "Its fast healing doesn't heal wounds from chaotic weapons.",
    "screened": "It and those outside the same screen have total concealment from each other.",
    "sealed-in": "A calling diagram holds it, and stops its attacks and abilities.",
    "sees-afar": "Though it is blinded, it sees by magic to aim at range.",
    "see-invisible": "It sees the invisible.",
    ENDS_FOR_ALL: "When one bearer ends the effect early, it ends for all of that casting.",
    "shares-veil": "It sees the others whom the same casting made invisible.",
    "shares-wounds": "The effect's caster takes half of its damage.",
    "sightless": "It has no eyes, and is immune to what must be seen.",
    "silenced": "It makes no sound and hears none.",
    "spares-the-fallen": "It won't attack the unconscious.",
    "soul-bound": "Its soul is held, and nothing brings it back to life.",
    "slow-to-burn": "Fire reaches this effect, a web, only one time in four.",
    "spell-turning": "Spells that target it go back to their caster.",
    "stops-missiles": "All missiles to or from it are stopped, except rays.",
    "stability": "It has +4 against a trip or a bull rush.",
    SUMMONED: "It is summoned, and leaves when this effect ends.",
    "supernatural": "The immunities that this feature gives stop in antimagic.",
    "sure-on-ice": "It never slips on ice.",
    "swims": "It has a swim speed.",
    "timeless": "It doesn't bleed, sicken or heal.",
    "trapfinding": "It can Search for a trap above DC 20, as a rogue can.",
    "trained": "It is a dire animal, or is trained to attack or to guard.",
    "true-seeing": "It sees through illusions and invisibility.",
    "turns-phantasms": "If it disbelieves a phantasmal killer, that attacks the caster.",
    "turncoat": "It has changed sides, while it is dominated.",
    "two-weapon-style": "A ranger's combat style is two weapons.",
    "uncanny-dodge": "It keeps its Dex bonus to AC when caught unready.",
    "unerring": "Its attacks ignore concealment.",
    "unforeseen": "The targets of its attacks have no Dex bonus to AC.",
    "unmissable": "Attacks hit it with no roll.",
    "unquenched": "Its fire and its spells work under water.",
    UNSLAYABLE: "What would kill it outright knocks it out instead.",
    "unsteady": "Each of its weapon attacks adds 1 to its penalty on attacks, up to 5.",
    "unslowed": "Armor doesn't lower its speed.",
    "untrained-mount": "It can't fight while ridden, and takes a Ride check to control in a fight.",
    "war-trained": "When it fights while ridden, its rider needs a Ride check to attack too.",
    UNWARDED: "Its own damage reduction and immunity to magic don't count.",
    "wary-of-the-large": "It won't attack one who is two sizes larger.",
    "venomless": "Its own poisons do nothing.",
    WORN_OUT: "The effect ends when all of its bearer's nonlethal damage has healed.",
    "wasting": "Rest doesn't heal the scores that this effect harms.",
    "waterborne": "It is in water and off the bottom. This follows from its conditions.",
    "wizards-devices": "It can use the wands and scrolls of a wizard.",
    "woodland-stride": "Thorns and undergrowth neither slow nor hurt it.",
    "witless": "It can use no skill of Int or Cha.",
    "weapon-finesse": "It uses Dex in place of Str to hit in melee.",
    "wreathed": "An attack on it misses 20% of the time, or 50% from beyond 5 ft.",
}

EXTRAORDINARY = "extraordinary"  # It isn't magic.
SUPERNATURAL = "supernatural"  # It is magic, but meets no spell resistance and can't be dispelled.
SPELL_LIKE = "spell-like"
INSTANTANEOUS = "instantaneous"  # What it leaves behind can't be dispelled or extended.
PERSONAL = "personal"  # It works only on its caster.
WORDLESS = "wordless"  # It has no verbal component.
FREE_ACTION = "free-action"  # It leaves its user the whole turn.
# Using it says only that something happened, as when a foe meets a spell that is in place. That
# takes no action, is no attack, and needs no living user.
NO_ACTION = "no-action"
# The save that one who is unwilling has against a harmless spell.
SAVES_OF_THE_UNWILLING: dict[str, Save] = {"foes-save-fort": "fort", "foes-save-will": "will"}
GESTURES = "gestures"  # It has a somatic component.
MATERIAL, FOCUS = "material-component", "focus-component"
STAFF = "staff"  # Its spell has the wielder's DC.
BY_THE_ROUND = "by-the-round"  # Its uses are rounds, spent for as long as its effect is kept up.

SCHOOLS = (
    *("abjuration", "conjuration", "divination", "enchantment", "evocation", "illusion"),
    *("necromancy", "transmutation", "universal"),
)
_SUBSCHOOLS = (
    *("calling", "charm", "compulsion", "creation", "figment", "glamer", "healing", "pattern"),
    *("phantasm", "polymorph", "scrying", "shadow", "summoning", "teleportation"),
)
_DESCRIPTORS = (
    *("air", "darkness", "death", "earth", "fear", "language-dependent", "light"),
    *("mind-affecting", "water"),
)
# What an ability may be tagged with, besides a threat or a kind of damage.
TAGS = (
    *(*SCHOOLS, *_SUBSCHOOLS, *_DESCRIPTORS),
    *(EXTRAORDINARY, SUPERNATURAL, SPELL_LIKE, INSTANTANEOUS, PERSONAL, WORDLESS, GESTURES),
    *(MATERIAL, FOCUS),
    *("concentration", "concentration-plus", "disintegrating", "fixed-choice", "fog", "hearing"),
    *("spares-caster", "scroll", "spell-trigger", STAFF, BY_THE_ROUND),
    FREE_ACTION,
    *SAVES_OF_THE_UNWILLING,
    "alongside",  # A reaction comes with a spell, as its caster's deed, and not in its place.
    NO_ACTION,
    "makes-a-thing",  # It has an effect and no target, so nothing turns it back or wards it off.
    "bead",  # A ranged touch attack sends it through a narrow gap, whose AC is the choice.
    "centred",  # Its area is around its caster, who is in it whoever is named.
    "by-touch",  # It is harmless, but takes a touch attack on one who is unwilling.
    "conducted",  # Its touch attack has +3 against one in metal.
    "dismissed-whole",  # Its caster can't end it for only some of its bearers.
    "undismissable",  # Its duration has no (D).
    "permanent",
    "sealed",
    *("gas", "long-casting", "needs-air", "resisted-in-part", "seen-target", "thick-fog"),
    *("antimagic", "disjunction", "dispelling", "emanation", "ends-if-resisted", "globe"),
    *("harmless", "item", "kiss", "mark-of-justice", "placed", "potion", "splash", "undispellable"),
)
# What a creature may be immune to, or have a bonus against, besides a tag or a kind of damage.
THREATS = (
    *("ability-damage", "ability-drain", "physical-ability-damage", "physical-ability-drain"),
    *("bleeding", "blindness", "control", "critical-hits", "curse", "deafness", "disease"),
    *("energy-drain", "fatigue", "fey-spell", "flanking", "gaze", "grappling", "hardship"),
    *("hindering", "massive-damage", "mundane-disease", "paralysis", "petrification"),
    *("planar-travel", "poison", "possession", "sight", "sleep", "stunning", "trap", "tripping"),
    *("drowning", "heat", "hunger", "immersion", "suffocation", "turning", "weather"),
    "magic-sleep",
)

FLED, SURRENDERED = "fled", "surrendered"  # effects that keep one out of the order
DISARMED = "disarmed"  # the name of an effect, whose source is the weapon that was lost


def spells_to_level(level: int) -> str:
    """Returns what an immunity or a bonus names, to count for spells of up to that level."""
    return f"spells-to-level-{level}"
