"""Drops something on an X11 window as a file manager does: drag.py WINDOW URI FORM..."""

import sys
from ctypes import POINTER, byref, c_ubyte, c_ulong, cast

from pyglet.libs.x11 import xlib

ATOM = 4


def drop(target, uri, forms):
    display = xlib.XOpenDisplay(None)
    source = xlib.XCreateSimpleWindow(
        display, xlib.XDefaultRootWindow(display), 0, 0, 1, 1, 0, 0, 0
    )

    def atom(name):
        return xlib.XInternAtom(display, name.encode(), False)

    def put(window, name, kind, bits, values):
        data = cast(values, POINTER(c_ubyte))
        xlib.XChangeProperty(
            display, window, name, kind, bits, xlib.PropModeReplace, data, len(values)
        )

    def tell(what, *values):
        event = xlib.XEvent()
        message = event.xclient
        message.type, message.format = xlib.ClientMessage, 32
        message.window, message.message_type = target, atom(what)
        message.data.l[: len(values) + 1] = source, *values
        xlib.XSendEvent(display, target, False, 0, byref(event))

    offered = list(map(atom, forms))
    xlib.XSetSelectionOwner(display, atom("XdndSelection"), source, xlib.CurrentTime)
    put(source, atom("XdndTypeList"), ATOM, 32, (c_ulong * len(offered))(*offered))
    tell("XdndEnter", 5 << 24 | (len(offered) > 3), *offered[:3])
    tell("XdndPosition", 0, 800 << 16 | 500, 0, atom("XdndActionCopy"))
    event = xlib.XEvent()
    xlib.XNextEvent(display, event)
    tell("XdndDrop", 0, 0)
    if uri:
        while event.type != xlib.SelectionRequest:
            xlib.XNextEvent(display, event)
        asked, answer, data = event.xselectionrequest, xlib.XEvent(), f"{uri}\r\n".encode()
        put(target, asked.property, asked.target, 8, (c_ubyte * len(data))(*data))
        for field in ("requestor", "selection", "target", "property"):
            setattr(answer.xselection, field, getattr(asked, field))
        answer.type = xlib.SelectionNotify
        xlib.XSendEvent(display, target, False, 0, byref(answer))
    xlib.XSync(display, False)


if __name__ == "__main__":
    drop(int(sys.argv[1], 16), sys.argv[2], sys.argv[3:])
