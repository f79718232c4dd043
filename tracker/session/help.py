"""Help, from the tables of the parser and the rules."""

from typing import get_args

from rules.model.ability import Ending, Trigger
from rules.model.amounts import STATS, SWITCHES
from rules.model.circumstances import CIRCUMSTANCES
from rules.model.keywords import TAGS, THREATS, TRAITS
from rules.refusal import Refusal
from rules.srd.conditions import CONDITIONS
from tracker.content.catalogue import catalogue
from tracker.grammar import values
from tracker.grammar.dice_keys import DICE_KEYS, TOTAL_KEYS
from tracker.grammar.parser import VERBS_BY_SUBJECT, find_verb
from tracker.grammar.verbs.reports import HELP_TOPICS
from tracker.sheets.keys import KEYS, example_of
from tracker.system.text import either
from tracker.views.abilities.functions import function_rows
from tracker.views.lines import Line

BASICS = (
    "To start, add the party and the foes, and begin: pc Brom fighter 3, add goblin x3, start.",
    "Name a creature by the first letters of its name, or by its label in the order: g1.",
    "Name several with g1,g3 or g1-3, with g* for all of a kind, or with party, allies, foes "
    "or all.",
    "Leave the name out, and a command means the selected creature, or else the one whose turn "
    "it is.",
    "An amount is 7 or 2d6+3. A duration is 3r, 10m, 8h or 2d, for rounds, minutes, hours or days.",
    "For short, g1 -5 deals damage, g1 +5 heals, and g1 shaken 3 gives a condition for 3 rounds.",
    "A command can be a sentence: Brom attacks g1 with his axe, g3 surrenders, rage.",
    "The program rolls the dice. To use a die from the table, add it to the command: save=12.",
    "In a command's form, capitals stand for what you type, and brackets mark what is optional.",
)
ATTACK_WORDS = {
    "flank": "+2 to hit, and a sneak attack.",
    "charge": "+2 to hit, and -2 AC for a round.",
    "cover": "The target has +4 AC.",
    "pa=": "Power Attack: trade that much attack for damage.",
    "expertise=": "Combat Expertise: trade that much attack for AC.",
    "defensive": "Fight defensively: -4 to hit, and +2 AC.",
    "smite": "Spend a smite on this attack.",
    "coup": "A coup de grace on a helpless target.",
    "nonlethal": "Deal nonlethal damage, at -4 to hit.",
    "lethal": "Deal lethal damage with a nonlethal weapon, at -4.",
    "touch": "Roll against the touch AC.",
    "ranged": "Make it a ranged attack.",
    "sneak": "Grant a sneak attack where the rules give none.",
    "nosneak": "Deny a sneak attack, as from beyond 30 feet.",
    "range=": "Feet to the target: -2 for each increment past the first.",
    "engaged": "The target is in melee with a friend: -4 to hit.",
    "above": "From higher ground: +1 to hit in melee.",
    "limb": "A grab holds with one limb: -20, and the holder isn't grappling.",
    "hustling": "The attacker's mount takes a double move: -4 to a shot.",
    "running": "The attacker's mount runs: -8 to a shot.",
    "two-handed": "Hold a one-handed weapon in both hands.",
    "rapid": "Rapid Shot: one more shot in a full attack, all at -2.",
    "manyshot=": "Manyshot: that many arrows on one roll.",
    "whirlwind": "Whirlwind Attack: one attack on each target.",
    "awesome": "Awesome Blow: -4 to hit, and the target may be thrown.",
    "dive": "A flier's charge from above: claws and talons deal double.",
    "spring": "Spring Attack: a blow in the middle of a move, which its target can't answer.",
    "on-the-run": "Shot on the Run: a shot in the middle of a move.",
    "flyby": "Flyby Attack: an attack in the middle of a flight.",
    "conceal=": "The target's miss chance, in per cent.",
    "extra=": "More damage, such as 1d6:fire.",
    "mod=": "Any other bonus or penalty to hit.",
    "hit=": "The total that a player announced. Add dealt= for damage.",
}
_FINDING_SPELLS = {
    "cast Mira fireb g1-3": "Cast any SRD spell. The first letters of its words will do.",
    "apply bless party cl=5": "Apply a spell with no caster, at that caster level.",
    "info fireball": "A spell's figures and summary. Add cl=9 for that caster level.",
    "info Mira fireball": "The same, with that caster's dice and DC.",
    "info wizard 3": "A class's spells of one level.",
    "info fire domain": "A domain's spells.",
    "info necromancy": "A school's spells.",
    "info fog": "A search of names and summaries, and of the SRD's texts if the library has them.",
}
_NOTATION_WORDS = {
    "A modifier changes:": STATS,
    "Switches:": SWITCHES,
    "After on:": get_args(Trigger),
    "After until:": get_args(Ending),
    "Tags:": TAGS,
    "Threats:": THREATS,
}


def topic_rows(topic: str) -> dict[str, str]:
    if topic == "keys":
        return {example_of(name): key.help for name, key in KEYS.items()}
    if topic == "dice":
        faces = {key: meaning for key, (_, meaning) in DICE_KEYS.items()}
        return {f"{key}=": meaning for key, meaning in (faces | TOTAL_KEYS).items()}
    if topic == "functions":
        return function_rows()
    if topic == "traits":
        return dict(sorted(TRAITS.items()))
    if topic == "words":
        lists = {title: ", ".join(words) for title, words in _NOTATION_WORDS.items()}
        return lists | {f"if {word}": meaning for word, meaning in CIRCUMSTANCES.items()}
    if topic == "conditions":
        return {name: condition.summary for name, condition in sorted(CONDITIONS.items())}
    return _FINDING_SPELLS


def help_lines(topic: str = "") -> list[Line]:
    if not topic:
        return _overview()
    if topic.lower() in HELP_TOPICS:
        return [Line(f"{name}  {meaning}") for name, meaning in topic_rows(topic.lower()).items()]
    try:
        verb = find_verb(topic)
    except Refusal:
        content = catalogue("spells").entries | catalogue("abilities").entries
        summaries = {name: entry.facts.get("summary", "") for name, entry in content.items()}
        entries = topic_rows("conditions") | summaries
        if found := values.matches(topic, entries):
            return [Line(f"{name}  {entries[name]}") for name in found]
        raise
    keys = [Line("For the KEYs, type help keys.", "quiet")] if verb.takes_sheet_keys else []
    words = ATTACK_WORDS if verb.name in ("attack", "full") else {}
    short = [Line(f"Also: {', '.join(verb.aliases)}", "quiet")] if verb.aliases else []
    return [
        Line(verb.usage, "turn"),
        Line(verb.summary),
        Line(f"Example: {verb.example}", "quiet"),
        *short,
        *keys,
        *(Line(f"{word:<11}{meaning}") for word, meaning in words.items()),
    ]


def _overview() -> list[Line]:
    lines = [
        *map(Line, BASICS),
        Line(f"For more, type help and a command, or help {either(list(HELP_TOPICS))}."),
    ]
    for title, verbs in VERBS_BY_SUBJECT.items():
        lines.append(Line(title, "heading"))
        lines += [
            Line(f"{', '.join((verb.name, *verb.aliases[:1])):<11}  {verb.summary}")
            for verb in verbs
        ]
    return lines
