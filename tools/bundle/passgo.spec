# PyInstaller's recipe. `python -m tools.bundle` runs it.
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files

from tools.bundle import contents, licences

found = Analysis(
    ["entry.py"],
    pathex=[str(contents.SOURCE)],
    hiddenimports=contents.modules(),
    excludes=contents.left_out(),
    datas=contents.data_files() + collect_data_files("confusable_homoglyphs"),
)
program = EXE(PYZ(found.pure), found.scripts, exclude_binaries=True, name="passgo", upx=False)
folder = Path(COLLECT(program, found.binaries, found.datas, name="passgo", upx=False).name)
text = licences.text(source for _name, source, _kind in found.binaries)
(folder / "LICENCES.txt").write_text(text, encoding="utf-8")
