"""Where gear joins the standard rules: antimagic, powers that count rounds, and the used up."""

from msgspec.structs import replace

from rules.abilities import uses
from rules.abilities.commands import use_ability
from rules.abilities.items import POTION, SCROLL, SPELL_TRIGGER
from rules.features.music import stop_singing
from rules.gear import handling
from rules.gear.casting import is_foreign
from rules.gear.charges import charges_of, powers_of
from rules.gear.powers import use_until_full
from rules.gear.scrolls import reads
from rules.model import commands as c
from rules.model.ability import ITEM, Ability
from rules.model.base import ROUND, CreatureId
from rules.model.effect import Effect
from rules.model.events import AbilityUsed, EffectChanged, Stocked
from rules.model.keywords import BY_THE_ROUND, STAFF
from rules.monsters.shapeshifting import is_changing_back, require_usable_in_form
from rules.spells.speech import require_a_voice
from rules.srd.actions import strenuous_act
from rules.srd.casters import locking_score, spell_level
from rules.srd.effects import end_effects
from rules.table import Rule, Table


def _use(table: Table, command: c.Use) -> None:
    user = table[command.who]
    item = uses.abilities_of(user, table.rules).get(command.name.lower())
    spell = command.spell
    needs_the_list = item and not {SCROLL, SPELL_TRIGGER, STAFF}.isdisjoint(item.tags)
    if spell and needs_the_list and is_foreign(user.sheet, spell):
        table.object_to(
            f"{spell.name.capitalize()} isn't on {user.name}'s class list, "
            "so that takes a Use Magic Device check."
        )
    if spell and needs_the_list:
        require_a_voice(table, user.id, "item")
    if item and spell and SCROLL in item.tags:
        level = spell_level(user.sheet, spell)
        if score := locking_score(table.stats(user.id), level, spell):
            table.object_to(f"Reading that scroll needs {score.title()} {10 + level}.")
    if item and ITEM in item.tags and user.effects:
        if handling.is_melded(user):
            table.object_to(f"{user.name}'s gear has melded into this shape.")
        if item.level and POTION not in item.tags:  # Activating it ends a song, as a spell does.
            stop_singing(table, user.id)
            if not item.casts and "raging" in table.stats(user.id).traits:
                table.tell("command-word", user.id, text=item.name)
    if item and user.effects:
        require_usable_in_form(table, user.id, item)
        if item.limit and is_changing_back(user, item, command.creature):  # That spends no use.
            with strenuous_act(table, user.id):
                table.emit(AbilityUsed(item.name, (), user.id))
                end_effects(table, user.id, lambda each: each.form is not None)
            return
    if item and spell and SCROLL in item.tags and not reads(table, user.id, item, spell):
        return
    (use_until_full if command.until_full else use_ability)(table, command)


def _follow_effects(table: Table, who: CreatureId) -> None:
    gear = table[who].sheet.gear
    if (now := handling.as_it_stands(table[who], gear)) != gear:
        lapses = sum(each.dormant + each.melded for each in now) > sum(
            each.dormant + each.melded for each in gear
        )
        handling.set_gear(table, who, gear, "gear stops working" if lapses else "gear works again")


def _running_power(table: Table, who: CreatureId, effect: Effect) -> Ability | None:
    """Returns the power whose rounds an effect on its own user is spending."""
    if BY_THE_ROUND not in effect.origin.tags or effect.origin.by != who:
        return None
    own = (each for piece in table[who].sheet.gear for each in powers_of(piece))
    counting = (each for each in own if BY_THE_ROUND in each.tags)
    return next(
        (each for each in counting if effect.origin.ability in (each.name, each.casts)), None
    )


def _is_kept_up(effect: Effect, who: CreatureId) -> bool:
    """Tells whether it lasts only while the power that is its source is in use."""
    origin = effect.origin
    is_its_source = ITEM in origin.tags and effect.source == origin.ability
    return origin.by == who and (is_its_source or BY_THE_ROUND in origin.tags)


class Equipment(Rule):
    commands = {c.Give: handling.give, c.Take: handling.take, c.Wear: handling.wear, c.Use: _use}

    def effect_began(self, table: Table, who: CreatureId, effect: Effect) -> None:
        if effect.suppresses or effect.form:
            _follow_effects(table, who)
        if power := _running_power(table, who, effect):
            end_effects(table, who, lambda each: each.source == power.name)
            rounds = uses.uses_left(table.state, table[who], power) or 1
            timed = replace(effect, source=power.name, ends=table.after(rounds * ROUND))
            table.emit(EffectChanged(who, timed))

    def effect_ended(self, table: Table, who: CreatureId, effect: Effect) -> None:
        if effect.suppresses or effect.form:
            _follow_effects(table, who)
        # Its use paid for the first round.
        later = (table.state.clock - effect.began) // ROUND - 1
        if later > 0 and (power := _running_power(table, who, effect)):
            uses.spend(table, who, power, later)

    def sheet_changed(self, table: Table, who: CreatureId) -> None:
        """What an item keeps up on its owner ends when the item is no longer in use."""
        if table[who].effects:
            own = uses.abilities_of(table[who], table.rules)
            end_effects(table, who, lambda each: _is_kept_up(each, who) and each.source not in own)
            _follow_effects(table, who)

    def settling(self, table: Table) -> None:
        for who in {each.who for each in table.events if isinstance(each, Stocked)}:
            gear = table[who].sheet.gear if who in table.state.creatures else ()
            left = [each for each in gear if not each.used_up or any(charges_of(each).values())]
            if len(left) < len(gear):  # The log has said that none is left.
                handling.set_gear(table, who, left, "")
