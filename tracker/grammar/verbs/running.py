"""The spells that a newcomer has running: `running="bless, resist energy:fire"`."""

from rules.abilities.tree import options_of
from rules.model.ability import USUAL
from rules.model.state import Running
from rules.refusal import Refusal
from tracker.grammar import values
from tracker.grammar.arguments import Arguments
from tracker.grammar.spell_names import whole_name
from tracker.system.text import either

_MOST_SPELLS = 30


def read_running(args: Arguments) -> tuple[Running, ...]:
    typed = [each.strip() for each in (args.option("running") or "").split(",") if each.strip()]
    if len(typed) > _MOST_SPELLS:
        raise Refusal(f"running= takes at most {_MOST_SPELLS} spells.")
    return tuple(_read_one(args, text) for text in typed)


def _read_one(args: Arguments, text: str) -> Running:
    spells, (typed, _, option) = args.context.sources.spells, text.partition(":")
    names = list(spells.names())
    spell = spells.ability(whole_name(typed, names) or values.pick(typed, names, "spell"))
    options = options_of(spell)
    if option:
        return Running(spell, values.pick(option.strip(), options, f"option of {spell.name}"))
    if len(options) > 1 and USUAL not in options:
        choices = either(options)
        raise Refusal(f"{spell.name.capitalize()} needs {choices}. Try {spell.name}:{options[0]}")
    return Running(spell)
