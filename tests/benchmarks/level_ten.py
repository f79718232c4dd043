"""A party of level 10, and an encounter that a forecast once called safe."""

PARTY = (
    'pc Brom from="dwarf barbarian 10"',
    'pc Ser from="human paladin 10"',
    'pc Fern from="human druid 10"',
    'pc Mira from="elf sorcerer 10"',
)
CRYPT = (
    "plan crypt vampire",
    "plan crypt spectre x2",
    'plan crypt "human cleric 9" align=NE',
)
