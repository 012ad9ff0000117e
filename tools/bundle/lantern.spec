"""PyInstaller's recipe. `python -m tools.bundle` runs it."""

import sys
from pathlib import Path

from PyInstaller.building.api import COLLECT, EXE, PYZ
from PyInstaller.building.build_main import Analysis
from PyInstaller.building.datastruct import Tree
from PyInstaller.building.osx import BUNDLE
from PyInstaller.config import CONF
from PyInstaller.utils.hooks import collect_data_files, collect_submodules

from lantern import __version__
from lantern.ui.drawing.fonts import Font
from tools.bootstrap.environment import ROOT
from tools.bundle import contents, licences

HERE = ROOT / "tools" / "bundle"
ICON = str(ROOT / "assets" / "art" / "icon-256.png")
NAME = "triad-lantern"

fonts = [font.value for font in Font]
analysis = Analysis(
    [str(HERE / "entry.py")],
    pathex=[str(ROOT)],
    # These load their parts by name, or from compiled code, where PyInstaller can't see it.
    hiddenimports=[
        *collect_submodules("lantern"),
        *collect_submodules("zeroconf"),
        *(package for package, _ in fonts),
    ],
    datas=[
        (str(ROOT / "assets"), "lantern/assets"),
        *collect_data_files("confusable_homoglyphs"),
        *(d for p, name in fonts for d in collect_data_files(p, includes=[f"files/{name}"])),
    ],
    hookspath=[str(HERE / "hooks")],
    excludes=contents.EXCLUDED_MODULES,
    module_collection_mode={"zeroconf": "py"},
)
analysis.binaries = [entry for entry in analysis.binaries if contents.is_wanted(entry[0])]

program = EXE(
    PYZ(analysis.pure),
    analysis.scripts,
    exclude_binaries=True,
    name="lantern",
    icon=None if sys.platform == "linux" else ICON,
    # One program for the window and the commands, so that a firewall asks about it once. Windows
    # hides the console unless it was started from one, and macOS has no use for it.
    console=sys.platform != "darwin",
    hide_console="hide-early" if sys.platform == "win32" else None,
)
folder = COLLECT(program, analysis.binaries, analysis.datas, name=NAME)

entries = [*analysis.pure, *analysis.binaries, *analysis.datas, *analysis.scripts]
sources = [Path(source) for _, source, kind in entries if kind != "SYMLINK" and source != "-"]
built = Path(CONF["distpath"]) / NAME
contents.finish(built, licences.parts(sources, ROOT))

if sys.platform == "darwin":
    BUNDLE(
        folder,
        Tree(str(built / "licences"), prefix="licences"),
        name="Triad Lantern.app",
        icon=ICON,
        bundle_identifier="triad-lantern",
        version=__version__,
        info_plist=contents.INFO_PLIST,
    )
