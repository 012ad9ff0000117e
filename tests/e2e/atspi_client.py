"""An assistive program that acts where Orca only listens. Debian's own Python runs it.

The arguments are pairs of a verb and how a control's name begins. All the controls are found
first, so that the acts follow one another closely.
"""

import json
import sys
import time
from contextlib import suppress

import pyatspi
from gi.repository import GLib


def find(name):
    give_up = time.monotonic() + 25
    while time.monotonic() < give_up:
        for program in pyatspi.Registry.getDesktop(0):
            if found := pyatspi.findDescendant(program, lambda each: each.name.startswith(name)):
                return found
        time.sleep(0.1)
    sys.exit(f"no control is called {name}")


def click(control):
    with suppress(GLib.Error, NotImplementedError):  # An earlier click may have taken it away.
        control.queryAction().doAction(0)


def describe(control):
    facts = {
        "role": control.getRoleName(),
        "description": control.description,
        "states": [pyatspi.stateToString(state) for state in control.getState().getStates()],
        "box": [*control.queryComponent().getExtents(pyatspi.DESKTOP_COORDS)],
    }
    if "Text" in control.get_interfaces():
        text = control.queryText()
        facts |= {"text": text.getText(0, -1), "caret": text.caretOffset}
    print(json.dumps(facts))


def pester(control):
    """The library passes this request on with its tree locked."""
    print("pestering", flush=True)
    while True:
        control.queryComponent().scrollToPoint(pyatspi.WINDOW_COORDS, 0, 0)
        time.sleep(0.002)


VERBS = {
    "click": click,
    "focus": lambda control: control.queryComponent().grabFocus(),
    "describe": describe,
    "pester": pester,
}

if __name__ == "__main__":
    for verb, control in zip(sys.argv[1::2], [*map(find, sys.argv[2::2])], strict=True):
        VERBS[verb](control)
