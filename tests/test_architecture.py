"""What `lint-imports` can't hold."""

import subprocess
import sys
from graphlib import TopologicalSorter

import grimp


def test_no_module_imports_itself_by_way_of_others():
    graph = grimp.build_graph("rules", "themes", "tracker", cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    assert set(TopologicalSorter(imports).static_order()) == graph.modules


def test_the_screen_starts_without_the_spells_and_the_grammar():
    code = "import sys, tracker.ui.launch, tracker.ui.modes.play; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    late = ("rules.spells", "tracker.content", "tracker.grammar.verbs", "tracker.importers")
    assert [module for module in loaded if module.startswith(late)] == []
