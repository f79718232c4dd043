"""What `lint-imports` can't hold."""

import subprocess
import sys
from graphlib import TopologicalSorter

import grimp

from rules.house_rules import ABILITY_RULES
from rules.rulebook import RULES
from rules.table import Rule, joining_at


def test_no_module_imports_itself_by_way_of_others():
    graph = grimp.build_graph("rules", "themes", "tracker", cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    assert set(TopologicalSorter(imports).static_order()) == graph.modules


def test_the_card_asks_every_rule_that_gives_abilities():
    asked, all_that_do = (joining_at(Rule.abilities, each) for each in (ABILITY_RULES, RULES))
    assert list(map(type, asked)) == list(map(type, all_that_do))


def test_the_screen_starts_without_the_spells_and_the_grammar():
    code = "import sys, tracker.ui.launch, tracker.ui.modes.play; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    late = ("rules.spells", "tracker.content", "tracker.grammar.verbs", "tracker.importers")
    assert [module for module in loaded if module.startswith(late)] == []
