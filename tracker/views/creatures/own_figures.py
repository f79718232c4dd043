"""An ability with its user's scores worked in, so that `5r + con r` reads as `8r`."""

from typing import Any

from msgspec import Struct
from msgspec.structs import asdict, replace

from rules.model.ability import Ability
from rules.model.amounts import Scaled
from rules.scaling import dice_at, level_for
from rules.stats import Stats


def with_own_figures(ability: Ability, user: Stats, level: int) -> Ability:
    def worked_out(part: Any) -> Any:
        match part:
            case Scaled() if part.score or part.of_class:
                own_level = level_for(part, user.sheet, level)
                return Scaled(str(dice_at(part, own_level, user.modifier_in(part))))
            case tuple():
                return tuple(map(worked_out, part))
            case Struct() if not isinstance(part, Scaled):
                return replace(part, **{key: worked_out(x) for key, x in asdict(part).items() if x})
        return part

    return replace(
        ability, outcomes=worked_out(ability.outcomes), duration=worked_out(ability.duration)
    )
