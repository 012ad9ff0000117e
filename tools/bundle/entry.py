"""The bundle's entry point."""

import sys

from lantern.cli.main import main
from tools.bundle import without_av

if __name__ == "__main__":
    without_av.install()
    sys.exit(main())
