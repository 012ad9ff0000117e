"""The game's Windows code, under Wine. The first run sets up what is needed.

test [ARGUMENT...]     run tests/windows; arguments go to pytest
python ARGUMENT...     run Windows' Python on this checkout, on a private desktop
installer              build the players' installer, into dist/windows
installer --patched    build one whose window shows under Wine, into dist/windows-patched
"""

import subprocess
import sys
from pathlib import Path

from tools.bootstrap.environment import ROOT, SetupError, print_status
from tools.bundle.steps import freeze, make_installer
from tools.wine.desktop import WindowsDesktop
from tools.wine.isolation import is_isolated, isolated
from tools.wine.prefix import Prefix, wine_command
from tools.wine.setup import windows_python


def build_installer(*, patched: bool) -> Path:
    python = wine_command(windows_python("bundle", patched=patched))
    into = ROOT / "dist" / ("windows-patched" if patched else "windows")
    with Prefix() as prefix:
        return make_installer(freeze(python, into, prefix.environment))


def main(arguments: list[str]) -> int:
    match arguments:
        case ["test" | "python", *_] if not is_isolated():
            windows_python("dev", patched=True)
            return subprocess.call(isolated([sys.executable, "-m", "tools.wine", *arguments]))
        case ["test", *rest]:
            pytest = [sys.executable, "-m", "pytest", "--override-ini=testpaths=tests/windows"]
            return subprocess.call([*pytest, *rest], cwd=ROOT)
        case ["python", *rest]:
            with WindowsDesktop() as desktop:
                return subprocess.call([*desktop.python, *rest], env=desktop.environment())
        case ["installer"] | ["installer", "--patched"]:
            print_status(f"Built {build_installer(patched='--patched' in arguments)}")
            return 0
        case _:
            print_status(__doc__)
            return 0 if arguments in (["-h"], ["--help"]) else 2


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except SetupError as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        sys.exit(130)
