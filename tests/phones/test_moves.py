"""Every move that a phone is offered becomes the command that it stands for."""

import pytest

from rules.model import commands as c
from rules.refusal import Refusal
from tracker.grammar.parser import parse
from tracker.phones.messages import Propose, Totals
from tracker.phones.moves import offers
from tracker.phones.proposals import proposal_of

CLASSES = "barbarian bard cleric druid monk paladin ranger rogue sorcerer wizard"


def moves_of(table, name):
    return list(offers(table.session.context, table.creature(name).id, name))


def command_for(table, offer, **fields):
    move, in_sight = offer[0], {each.name: each.id for each in table.state.creatures.values()}
    sent = Propose("1", move.who, move.kind, move.name, **fields)
    line = proposal_of(sent, offer, in_sight[move.who], in_sight).line(table.state)
    return line, parse(line, table.session.context).action


@pytest.mark.parametrize("kind", CLASSES.split())
def test_each_move_of_each_class_is_read_back(table, kind):
    table.play(
        f'pc "Fire Ann" hp=90 class={kind}17 int=20 wis=20 cha=20 align=LG'
        ' attacks="+1 flaming longsword +9 1d8"',
        'give "Fire Ann" "wand of magic missile"',
        "add wight x2",
        "start",
    )
    ann, wight, wrong = table.creature("Fire Ann").id, table.creature("Wight 2").id, {}
    for offer in moves_of(table, "Fire Ann"):
        move = offer[0]
        try:
            line, command = command_for(
                table,
                offer,
                targets=("Wight 2",) if move.aim else (),
                option=move.options[0] if move.options else "",
                totals=(Totals(19 if move.hits else None, "", 7 if move.deals else None),),
                points=3 if move.spends else None,
            )
        except Refusal as refusal:
            if "library add srd" not in str(refusal):
                wrong[move.name] = str(refusal)
            continue
        match command:
            case c.MakeAttack(actors, targets):
                fits = (actors, targets) == ((ann,), (wight,)) and not command.routine
            case c.Cast(who, spell, then=then):
                fits = (who, spell, then.targets) == (ann, move.name, (wight,) * bool(move.aim))
            case c.Use(who, name, targets, spell=spell):
                name = spell.name if move.kind == "cast" else name  # A spell-like one goes first.
                fits = (who, name, targets) == (ann, move.name, (wight,) * bool(move.aim))
            case _:
                fits = type(command).__name__.lower() == move.kind
        if not fits:
            wrong[move.name] = line
    assert wrong == {}


def test_only_spells_that_can_be_paid_for_are_offered(table):
    table.play("pc Mira hp=9 class=cleric3 wis=14 align=NG slots=0/2/1")
    table.play("prepare Mira 1 bless,command", "prepare Mira 2 aid", "cast Mira aid on=Mira")
    spells = [move.name for move, _ in moves_of(table, "Mira") if move.kind == "cast"]
    assert spells == ["cure minor wounds", "bless", "command", "cure light wounds"]


def test_a_full_attack_keeps_each_total_with_its_damage(table):
    table.play('pc Ann hp=9 attacks="axe +9/+4 1d8"', "add wight x2")
    totals = (Totals(None, "nat1"), Totals(25, "crit", 30), Totals(), Totals(12))
    targets = ("Wight 2", "Wight 1")
    line, _ = command_for(table, moves_of(table, "Ann")[0], targets=targets, totals=totals)
    assert line == 'full Ann "Wight 2","Wight 1" axe nat1 0 25crit 30 12'
