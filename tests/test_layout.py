"""What keeps the source easy to find one's way in."""

import ast
import graphlib
from collections import defaultdict
from pathlib import Path

import grimp

import passgo


def test_no_modules_import_each_other_in_a_circle():
    graph = grimp.build_graph("passgo", cache_dir=None)
    imports = {name: graph.find_modules_directly_imported_by(name) for name in graph.modules}
    assert len(list(graphlib.TopologicalSorter(imports).static_order())) > 100


def test_one_name_means_one_class():
    homes = defaultdict(list)
    for path in Path(passgo.__file__).parent.rglob("*.py"):
        for node in ast.parse(path.read_text(encoding="utf-8")).body:
            if isinstance(node, ast.ClassDef) and not node.name.startswith("_"):
                homes[node.name].append(path.name)
    assert "Game" in homes
    assert {name: files for name, files in homes.items() if len(files) > 1} == {}
