"""The steps between what was dealt or offered and what it came to."""

from rules.model.events import Adjustment, Reason, Working

_WORDS: dict[Reason, str] = {
    "saved": "halved by the save",
    "evaded": "evaded",
    "improved-evasion": "halved by improved evasion",
    "halved": "halved",
    "spared": "leaving 1 hp",
    "area": "{:+} on a swarm",
    "swarm": "{:+} on a swarm",
    "immune": "immune",
    "reduction": "{:+} damage reduction",
    "resistance": "{:+} resistance",
    "shared": "{:+} shared",
    "absorbed": "{:+} absorbed",
    "vulnerable": "{:+} vulnerable",
    "regeneration": "nonlethal by regeneration",
    "temp-hp": "{} from temporary hp",
    "in-full": "{} in full",
    "halved-past-0": "{} halved",
    "maximum": "maximum {}",
    "cap": "capped at {}",
}


def working_text(working: Working) -> str:
    """Words the steps, as in `12 fire, -10 resistance; 2 from temporary hp`."""
    text = ""
    for step in working:
        joiner = "; " if step.reason in ("dealt", "temp-hp") else ", "
        text += f"{joiner if text else ''}{_step_text(step)}"
    return text


def _step_text(step: Adjustment) -> str:
    if step.reason == "dealt":
        return " ".join((str(step.amount), *step.kinds))
    return _WORDS[step.reason].format(step.amount)
