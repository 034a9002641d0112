"""Records that released versions wrote. Add to them with each release, and never change one."""

import codecs
import json
from pathlib import Path

FOLDER = Path(__file__).parent
FINISHED = FOLDER / "0.1" / "standard.json"


def changed(change=None, source=FINISHED):
    """A record as parsed JSON, after `change` has edited it."""
    record = json.loads(source.read_bytes())
    if change:
        change(record)
    return record


def as_people_save(text):
    windows = text.replace("\n", "\r\n")
    return {
        "byte-order mark": codecs.BOM_UTF8 + text.encode(),
        "Windows line ends": windows.encode(),
        "UTF-16 LE": codecs.BOM_UTF16_LE + windows.encode("utf-16-le"),
        "UTF-16 BE": codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
        "UTF-16 with no mark": text.encode("utf-16-le"),
        "escaped and reindented": json.dumps(json.loads(text), indent="\t").encode(),
    }


_CLEAN = FINISHED.read_text(encoding="utf-8")
SAVED = as_people_save(_CLEAN)
#: Each near miss, and what its message must say.
NEAR_MISSES = {
    "trailing comma": (_CLEAN.replace("\n}", ",\n}"), ["line ", "column ", "not valid JSON"]),
    "number in quotes": (_CLEAN.replace('"format": 1', '"format": "1"'), ["format", 'not "1"']),
    "seat in quotes": (_CLEAN.replace('"seat":0', '"seat":"0"', 1), ["actions[", "seat", '"0"']),
    "misspelt setting": (_CLEAN.replace('"preset"', '"presett"'), ["settings", 'mean "preset"']),
    "misspelt players": (_CLEAN.replace('"players"', '"player"'), ['mean "players"']),
    "cut short": (_CLEAN[: _CLEAN.index('"actions"')], ["line ", "ends before"]),
}
