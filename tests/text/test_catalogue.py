"""The code and the English catalogue agree. The client's tests compare the other languages."""

import ast
import re
from pathlib import Path

from passgo.text.english import MESSAGES

ROOT = Path(__file__).parents[2]
PYTHON = [path.read_text(encoding="utf-8") for path in (ROOT / "src").rglob("*.py")]
CLIENT = [
    path.read_text(encoding="utf-8")
    for path in (ROOT / "web/src").rglob("*.ts*")
    if not path.name.endswith((".d.ts", ".test.ts"))
]


def keys_for(node):
    """The keys that an expression may be. None if that cannot be read off the code."""
    if isinstance(node, ast.Constant):
        return [node.value]
    if isinstance(node, ast.IfExp):
        return [*(keys_for(node.body) or ()), *(keys_for(node.orelse) or ())]
    return None


def test_each_phrase_in_the_code_is_in_the_catalogue_with_its_arguments():
    calls = [
        node
        for source in PYTHON
        for node in ast.walk(ast.parse(source))
        if isinstance(node, ast.Call) and getattr(node.func, "id", "") == "phrase"
    ]
    assert len(calls) > 150
    for call in calls:
        given = {keyword.arg for keyword in call.keywords}
        for key in keys_for(call.args[0]) or ():
            needed = set(re.findall(r"{(\w+)[,}]", MESSAGES[key])) - set(branch_words(key))
            assert None in given or needed <= given, key


def branch_words(key):
    """A branch of one word looks like an argument."""
    return re.findall(r"(?:=\d+|one|other) {(\w+)}", MESSAGES[key])


def test_every_message_is_used():
    source = "\n".join(PYTHON + CLIENT)
    literal = set(re.findall(r"""["`]([a-z_]+\.[\w.]+|verbatim)["`]""", source))
    # Such as f"move.{verb}" or `set.${set}`.
    families = tuple(re.findall(r"""["`]([a-z_]+\.[\w.]*)\$?{""", source))
    unused = [key for key in MESSAGES if key not in literal and not key.startswith(families)]
    # Stored logs have the second.
    assert unused == ["language.name", "notice.old_program"]


def test_the_rules_the_bots_and_the_rooms_hold_no_sentences():
    folders = ("engine/rules", "bots", "rooms", "analysis")
    found = []
    for path in (path for name in folders for path in (ROOT / "src/passgo" / name).rglob("*.py")):
        tree = ast.parse(path.read_text(encoding="utf-8"))
        exempt = [
            node.value if isinstance(node, ast.Expr) else node.args[0]
            for node in ast.walk(tree)
            if isinstance(node, ast.Expr)
            or getattr(getattr(node, "func", 0), "id", 0) == "verbatim"
        ]
        found += [
            f"{path.name}: {node.value}"
            for node in ast.walk(tree)
            if isinstance(node, ast.Constant) and isinstance(node.value, str) and node not in exempt
            if re.search(r"\w \w+[.?]$", node.value)
        ]
    assert found == []
