"""Play or test Triad Lantern from a checkout, with nothing installed beforehand but Python.

    python3 tools/dev.py play [ARGUMENT...]   start the game; arguments go to `lantern`
    python3 tools/dev.py test                 run the linters, the type checks and every test
    python3 tools/dev.py test --quick         the same, without the slow parts
    python3 tools/dev.py test ARGUMENT...     run only pytest, with these arguments
    python3 tools/dev.py smoke                open the real window, and let it play a round
    python3 tools/dev.py package [KIND...]    build the packages that this system can, into dist/
    python3 tools/dev.py package test         install those as a player would, and play them
    python3 tools/dev.py translations         update and compile the languages' catalogues
    python3 tools/dev.py wine ARGUMENT...     run the Windows code on Linux; see `wine --help`

On Windows, type `py` for `python3`.
Each makes its own virtual environment in the checkout, and again when pyproject.toml changes.
"""

# This file keeps to syntax that Python 2.7 can read, so that any version gets the message below.
import os
import sys

if __name__ == "__main__":
    if sys.version_info[:2] < (3, 11):
        example = "py -3.15" if os.name == "nt" else "python3.15"
        sys.exit(
            "Triad Lantern needs Python 3.11 or later, and this is Python %d.%d.\n"
            "Install one from https://www.python.org/downloads/ and run this again with it, as in\n"
            "    %s tools/dev.py play" % (sys.version_info[0], sys.version_info[1], example)
        )
    sys.path.insert(0, os.path.dirname(os.path.dirname(os.path.abspath(__file__))))
    from tools.bootstrap.commands import main

    sys.exit(main(sys.argv[1:], usage=__doc__))
