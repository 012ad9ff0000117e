"""The game's Windows code, under Wine. The first run sets up what is needed.

test [ARGUMENT...]     run tests/windows; arguments go to pytest
python ARGUMENT...     run Windows' Python on this checkout, on a private desktop
"""

import subprocess
import sys

from tools.bootstrap.environment import ROOT, SetupError, print_status
from tools.wine.desktop import WindowsDesktop
from tools.wine.isolation import is_isolated, isolated
from tools.wine.setup import windows_python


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
