"""The network thread itself: what it loads, when it wakes the window, and what it leaves behind."""

import asyncio
import gc
import itertools
import os
import subprocess
import sys
import threading
import time
from collections import Counter

import pytest

from lantern.play.status import Idle
from lantern.protocol.session import Session
from lantern.protocol.snapshot import Reason
from lantern.rules.draft import Draft
from tests.signalling.loop import PATIENCE

pytestmark = pytest.mark.slow


def eventually(measure, expected):
    give_up = time.monotonic() + PATIENCE
    while (found := measure()) != expected and time.monotonic() < give_up:
        time.sleep(0.05)
    assert found == expected


def open_files():
    return len(os.listdir("/dev/fd"))  # noqa: PTH208


def test_importing_it_loads_no_network_library():
    libraries = "{'aiortc', 'zeroconf', 'websockets'}"
    code = f"import sys, lantern.play.online; print({libraries} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


def test_the_window_is_woken_from_the_network_thread_and_only_by_a_change(room):
    host, _ = bots = room.start(room.table(2))
    room.finish(bots)
    assert {thread.name for thread, _ in host.wakes} == {"network"}
    assert all(one != other for (_, one), (_, other) in itertools.pairwise(host.wakes))


def test_a_move_shows_at_once_and_no_older_status_overwrites_it(room):
    host, guest = room.table(2)
    seen, looked = [], threading.Event()

    def publish_from_before_the_move(visit):
        visit.set_ready(True)
        host.online._publish()
        seen.append(host.status)
        looked.set()

    with host.frozen():
        host.tamper(publish_from_before_the_move)
        host.online.leave()
        assert host.status == Idle()
    assert looked.wait(PATIENCE) and seen == [Idle()]
    guest.problem()
    assert host.status == Idle()


def test_an_unexpected_error_tells_the_peers_and_is_kept_for_the_window(room):
    class Broken(Session):
        def confirm(self, draft, now):
            raise ZeroDivisionError

    host = room.host()
    guest = room.seat(host, "Bo", session_type=Broken)
    room.start([host, guest])
    guest.online.confirm(1, Draft())
    assert (host.ended().ending.reason, host.ended().ending.about) == (Reason.CRASHED, 1)
    with pytest.raises(ZeroDivisionError):
        guest.until(lambda status: False)
    guest.online.close()
    room.bots.remove(guest)


def test_an_error_in_a_librarys_own_task_is_no_crash(room):
    host, _ = bots = room.table(2)

    def fail_inside_aiortc(visit):
        [link] = visit._mesh._links.values()
        [pipe] = link._pipes.values()
        # Sending on a component with no route raises as a dying link does.
        ice = pipe._channel.transport.transport.transport._connection
        asyncio.ensure_future(ice.sendto(b"", 2))  # noqa: RUF006

    host.lobby(lambda lobby: not lobby.seats[0].unlinked)
    host.tamper(fail_inside_aiortc)
    room.finish(room.start(bots))


def test_its_loop_is_the_kind_that_survives_a_closed_udp_port_on_windows(room):
    assert isinstance(room.bot("Ann").online._thread._loop, asyncio.SelectorEventLoop)


@pytest.mark.skipif(sys.platform == "win32", reason="it counts open files in /dev/fd")
def test_twenty_sessions_leak_no_sockets_threads_or_tasks(room):
    def in_use():
        gc.collect()
        return Counter(
            files=open_files(),
            threads=threading.active_count(),
            tasks=sum(len(asyncio.all_tasks(bot.online._thread._loop)) for bot in room.bots),
            sessions=sum(type(item) is Session for item in gc.get_objects()),
        )

    before = in_use()
    bots = room.start(room.table(3))
    room.finish(bots)
    after_one = in_use()
    for _ in range(19):
        for bot in bots:
            bot.online.play_again()
        room.finish(room.start(bots))
    eventually(lambda: in_use() - after_one, Counter())
    for bot in bots:
        bot.online.close()
    del bots, bot
    room.bots.clear()
    eventually(lambda: in_use() - before, Counter())
