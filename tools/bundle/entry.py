"""The bundle's entry point: the `lantern` command, or with `--smoke-test` tools/smoke.py."""

import sys

from lantern.cli.main import main
from tools.bundle import library_path, stand_ins

if __name__ == "__main__":
    library_path.restore()
    stand_ins.install()
    if sys.argv[1:] == ["--smoke-test"]:
        from tools import smoke

        sys.exit(smoke.main())
    sys.exit(main())
