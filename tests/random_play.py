"""Seeded random command lines that reach every rule. Many are refused, as real slips are."""

from rules.srd.conditions import CONDITIONS
from tracker.content.catalogue import our_catalogue

OPENING = (
    'pc Brom hp=40 class=fighter6 con=14 fort=7 attacks="axe +9/+4 1d12+4/x3"',
    "pc Mira hp=18 class=wizard5 int=16 slots=2/2/2/1",
    "prepare Mira 3 haste",
    "pc Kai hp=30 level=5 fort=4 magic=dynamic control=6 traits=diehard",
    'pc Oren hp=22 level=4 int=15 pp=17 powers="1: mind thrust; 2: ego whip"',
    "ally Toad from=- hp=9 level=5 familiar_of=Mira",
    "add wight x2",
    "add Troll from=- hp=40 level=6 regeneration=5/fire fast_healing=1 traits=ferocity",
)

_TEMPLATES = (
    *["next"] * 8,
    *["dmg {name} {small}", "dmg {name} {large} {kind}", "heal {name} {small}"] * 2,
    *["undo", "undo", "redo", "start", "start", "start surprise={name}", "end", "delay", "ready"],
    *["act {name}", "init {name} {small}", "move {name} before {other}", "remove {name}"],
    *["dmg {name},{other} 3d6 fire ref=14", "temp {name} {small} {time} source={kind}"],
    *['cond {name} "{condition}" {time}', 'cond {name} "{condition}"'],
    *['uncond {name} "{condition}"', 'apply "{spell}" {name} cl={small}'] * 2,
    *["apply resist energy {name} energy=fire", "apply rage {name}", "add wraith", "add ghoul"],
    *["aid {name} bonus=5", "care {name} bonus=9", "tend {name} by={other}", "exert {name}"],
    *["drain {name} dc=14", "drain {name} crit by={other}", "ability {name} {score} 1d6"],
    *["ability {name} {score} 2 drain", "poison {name} 14 1d4 con/1d4 str"],
    *["attack {name} {other}", "full {name} {other}", "save {name} will 15 fear"],
    *["cast {name} level=1", "cast Kai dc={large}", "cast Mira haste on=party"],
    *["wait {time}", "rest {time}", "rest 24h", "ongoing {name} 1d4 acid 2r"],
    *["add goblin x2", "add Orc from=- hp={small} hidden", "pc Pip hp={small} level=2", "rise"],
    *["set {name} hp={small}", "set {name} level={small}", "set {name} slots=1/1"],
    *["effect {name} chant {time} con+4:morale ac-1", "levelup {name} cleric", "xp 500"],
    *["setting {setting}", "time 19:59", "hide {name}", "reveal {name}", "alias {name} Shape"],
    *["plan crypt wight x2", "bring crypt", "rename {name} Zed", "note {spell}", "roll 2d6"],
    *["strike -{small}", "amend -2 dmg {name} {small}", "why {name} ac", "odds", "sheet {name}"],
)
_SETTINGS = (
    *("near_death everyone", "near_death party", "near_death nobody", "broken_rest add"),
    *("mental_rounding result", "death_at con", "death_at -10", "group_initiative on"),
)


def random_line(random, state):
    names = [f'"{creature.name}"' for creature in state.creatures.values()] or ["Nobody"]
    return random.choice(_TEMPLATES).format(
        name=random.choice(names),
        other=random.choice(names),
        small=random.randint(1, 12),
        large=random.randint(10, 55),
        kind=random.choice(["fire", "nonlethal", "silver", "negative"]),
        time=random.choice(["1r", "3r", "10m", "1h", "8h", "1d"]),
        condition=random.choice(list(CONDITIONS)),
        spell=random.choice(list(our_catalogue("spells").names())),
        score=random.choice(["str", "con", "int"]),
        setting=random.choice(_SETTINGS),
    )
