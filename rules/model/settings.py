"""A campaign's settings. They change outcomes, so they are part of the log."""

from typing import Annotated, Literal

from msgspec import Meta

from rules.model.base import Bonus, Count, Name, Value


class Settings(Value, frozen=True):
    """Logs leave out defaults, so changing a default here would change old campaigns."""

    dice: Literal["program", "players", "totals"] = "program"
    group_initiative: bool = False
    death_at: Annotated[int, Meta(ge=-1000, le=-1)] | Literal["con"] = -10
    stabilise_chance: Annotated[int, Meta(ge=0, le=100)] = 10
    massive_damage: bool = True

    near_death: Literal["party", "everyone", "nobody"] = "party"
    mental_rounding: Literal["loss", "result"] = "loss"
    broken_rest: Literal["restart", "add"] = "restart"
    heal_spell: Literal["full", "usual"] = "full"

    energy_drain: bool = True
    critical_temp_hp: Literal[5, 10] = 10

    spell_drain: bool = True
    control_offset: Bonus = -10
    level_dcs: Annotated[tuple[Count, ...], Meta(min_length=10, max_length=10)] = (
        15, 20, 25, 30, 34, 38, 42, 45, 48, 51,
    )  # fmt: skip
    spell_dcs: tuple[tuple[Name, Count], ...] = ()
    forms: tuple[tuple[Name, Bonus], ...] = (("incantation", -5),)
