"""The adapter for UI Automation, as far as Wine 8 goes.

A client can wake the adapter, but Wine faults before the client has a node, and delivers no events.
It does log each event that the library raises.
"""

import re

from tests.e2e.player import Player
from tests.windows.test_window import close_cleanly
from tools.desktop import wait_for

FOCUS_CHANGED, LIVE_REGION_CHANGED = 20005, 20024
ASK_FOR_THE_ROOT = """from ctypes import byref, c_void_p, windll
windll.ole32.CoInitializeEx(None, 0)
window = windll.user32.FindWindowW(None, 'Triad Lantern')
windll.uiautomationcore.UiaNodeFromHandle(c_void_p(window), byref(c_void_p()))"""


def test_a_client_wakes_the_adapter_which_raises_focus_and_news_through_a_round(desktop, home):
    player = Player(desktop, home, "solo", WINEDEBUG="-all,fixme+uiautomation")
    assert not player.can("confirm").heard
    desktop.run(*desktop.python, "-c", ASK_FOR_THE_ROOT, stdin="")
    player.until(heard=True)
    desktop.window()

    def count(event):
        return len(re.findall(rf"UiaRaiseAutomationEvent \(\w+, {event}\)", player.output))

    def raises(event, key):
        before = count(event)
        player.keys(key)
        wait_for(lambda: count(event) > before, lambda: f"event {event} in {player.output}")

    raises(FOCUS_CHANGED, "Right")
    raises(LIVE_REGION_CHANGED, "space")
    player.can("confirm")
    raises(LIVE_REGION_CHANGED, "Return")
    player.until(rolls=1, moving=False, heard=True)
    close_cleanly(player)
