"""The network lab's command. The lab itself is the package of the same name."""

import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from tools.lab.command import main

if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
