"""Who answers each summoning spell. The lists are Open Game Content: docs/OGL.txt."""


def _names(text: str, template: str = "") -> list[str]:
    return [f"{template} {name}".strip() for name in text.split(", ")]


def _planar(celestial: str, fiendish: str, others: str = "") -> list[str]:
    plain = _names(others) if others else []
    return [*_names(celestial, "celestial"), *_names(fiendish, "fiendish"), *plain]


def _elementals(size: str) -> list[str]:
    return [f"{size} {element} elemental" for element in ("air", "earth", "fire", "water")]


_MEPHITS = [
    f"{kind} mephit"
    for kind in _names("air, dust, earth, fire, ice, magma, ooze, salt, steam, water")
]
_MONSTERS = (
    _planar(
        "dog, owl, giant fire beetle, porpoise, badger, monkey",
        "dire rat, raven, medium monstrous centipede, small monstrous scorpion, hawk, "
        "small monstrous spider, octopus, small viper",
    ),
    _planar(
        "giant bee, giant bombardier beetle, riding dog, eagle",
        "squid, wolf, large monstrous centipede, medium monstrous scorpion, medium shark, "
        "medium monstrous spider, medium viper",
        "lemure",
    ),
    _planar(
        "black bear, bison, dire badger, hippogriff",
        "ape, dire weasel, constrictor snake, boar, dire bat, huge monstrous centipede, "
        "crocodile, large viper, wolverine",
        "hell hound, dretch",
    )
    + _elementals("small"),
    _planar(
        "giant owl, giant eagle, lion",
        "dire wolf, giant wasp, giant praying mantis, large shark, large monstrous spider, "
        "huge viper",
        "lantern archon, yeth hound, howler",
    )
    + _MEPHITS,
    _planar(
        "brown bear, giant stag beetle, sea cat, griffon",
        "deinonychus, dire ape, dire boar, huge shark, large monstrous scorpion, "
        "dire wolverine, giant crocodile, tiger",
        "hound archon, achaierai, bearded devil, shadow mastiff",
    )
    + _elementals("medium"),
    _planar(
        "polar bear, orca, dire lion",
        "gargantuan monstrous centipede, rhinoceros, elasmosaurus, huge monstrous spider, "
        "giant constrictor snake",
        "bralani, janni, chaos beast, chain devil, xill",
    )
    + _elementals("large"),
    _planar(
        "elephant, baleen whale",
        "megaraptor, huge monstrous scorpion, giant octopus, girallon",
        "avoral, djinni, invisible stalker, bone devil, babau",
    )
    + _elementals("huge"),
    _planar(
        "dire bear, cachalot whale, triceratops",
        "giant squid, colossal monstrous centipede, dire tiger, gargantuan monstrous spider, "
        "tyrannosaurus",
        "lillend, hellcat, vrock",
    )
    + _elementals("greater"),
    _planar(
        "roc",
        "dire shark, gargantuan monstrous scorpion, colossal monstrous spider",
        "couatl, leonal, barbed devil, night hag, bebilith, hezrou",
    )
    + _elementals("elder"),
)
# A satyr with pipes and a pixie with special arrows stand higher, and are the GM's to allow.
_NATURES_ALLIES = (
    _names("dire rat, eagle, monkey, octopus, owl, porpoise, small viper, wolf"),
    _names(
        "black bear, crocodile, dire badger, dire bat, hippogriff, medium shark, medium viper, "
        "squid, wolverine"
    )
    + _elementals("small"),
    _names(
        "ape, dire weasel, dire wolf, giant eagle, lion, giant owl, satyr, large shark, "
        "constrictor snake, large viper, thoqqua"
    ),
    _names(
        "juvenile arrowhawk, brown bear, giant crocodile, deinonychus, dire ape, dire boar, "
        "dire wolverine, flamebrother salamander, sea cat, huge shark, huge viper, tiger, "
        "juvenile tojanida, unicorn, minor xorn"
    )
    + _elementals("medium"),
    _names(
        "adult arrowhawk, polar bear, dire lion, elasmosaurus, griffon, janni, rhinoceros, "
        "giant constrictor snake, nixie, adult tojanida, orca"
    )
    + _elementals("large"),
    _names(
        "dire bear, elephant, girallon, megaraptor, giant octopus, pixie, average salamander, "
        "baleen whale, average xorn"
    )
    + _elementals("huge"),
    _names(
        "elder arrowhawk, dire tiger, djinni, invisible stalker, giant squid, triceratops, "
        "tyrannosaurus, cachalot whale, elder xorn"
    )
    + _elementals("greater"),
    _names("dire shark, roc, noble salamander, elder tojanida"),
    _names("grig, celestial charger") + _elementals("elder"),
)

# The level of each creature, by list.
LISTS = {
    title: {name: level for level, names in enumerate(levels, start=1) for name in names}
    for title, levels in (("monster", _MONSTERS), ("nature", _NATURES_ALLIES))
}
