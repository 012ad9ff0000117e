"""PyInstaller's recipe. freezing.py runs it."""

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
from tools.bundle.freezing import HERE
from tools.bundle.names import APP, NAME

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
analysis.datas = [entry for entry in analysis.datas if contents.is_wanted(entry[0])]

# Windows opens a console for a program that can print to one, so the Start menu gets a twin that
# can't. macOS has no use for a console.
consoles = {"lantern": sys.platform != "darwin"}
if sys.platform == "win32":
    consoles["Triad Lantern"] = False
modules, icon = PYZ(analysis.pure), None if sys.platform == "linux" else str(contents.ICON)
programs = [
    EXE(modules, analysis.scripts, exclude_binaries=True, name=name, icon=icon, console=console)
    for name, console in consoles.items()
]
folder = COLLECT(*programs, analysis.binaries, analysis.datas, name=NAME)

entries = [*analysis.pure, *analysis.binaries, *analysis.datas, *analysis.scripts]
sources = [Path(source) for _, source, kind in entries if kind != "SYMLINK" and source != "-"]
built = Path(CONF["distpath"]) / NAME
contents.add_extras(built, licences.parts(sources, ROOT))

if sys.platform == "darwin":
    BUNDLE(
        folder,
        Tree(str(built / "licences"), prefix="licences"),
        name=APP,
        icon=icon,
        bundle_identifier="triad-lantern",
        version=__version__,
        info_plist=contents.INFO_PLIST,
    )
