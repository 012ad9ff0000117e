"""Going online: signing in, finding a table, and its lobby."""

from collections.abc import Callable
from functools import partial

from lantern.phrases import tr
from lantern.play.online import Online
from lantern.protocol.snapshot import Game
from lantern.storage import profile
from lantern.ui.navigator import Navigator, Print
from lantern.ui.routes.table import open_table
from lantern.ui.views.join import JoinView
from lantern.ui.views.lobby import LobbyView
from lantern.ui.widgets.question import BACK, Choice, Question
from lantern.ui.wording.storage import file_problem


def host_table(go: Navigator, port: int | None, failed: Print | None) -> None:
    def host(online: Online) -> None:
        online.host(port)
        open_lobby(go, online, failed=failed)

    _sign_in(go, host)


def join_table(go: Navigator, target: str | None) -> None:
    _sign_in(go, lambda online: _knock(go, online, target) if target else open_join(go, online))


def open_join(go: Navigator, online: Online, target: str = "", problem: str | None = None) -> None:
    online.browse(True)
    go.replace(JoinView(go.shell, online, target, knock=partial(_knock, go, online), leave=go.menu))
    if problem:
        go.tell(tr("You have no seat"), problem)


def open_lobby(
    go: Navigator,
    online: Online,
    *,
    target: str | None = None,
    finished: Game | None = None,
    failed: Print | None = None,
) -> None:
    view = LobbyView(
        go.shell,
        go.sounds,
        online,
        target,
        finished,
        start=partial(open_table, go, again=partial(play_again, go, online)),
        leave=go.menu,
        back=partial(open_join, go, online, target) if target else go.menu,
        failed=failed or partial(_table_closed, go),
        report=go.report,
        complain=go.complain,
    )
    go.replace(view)


def play_again(go: Navigator, online: Online, finished: Game) -> None:
    online.play_again()
    open_lobby(go, online, finished=finished)


def _knock(go: Navigator, online: Online, target: str) -> None:
    # The list tells a table that is in a game from one that has closed.
    online.browse(True)
    online.join(target)
    open_lobby(go, online, target=target, failed=partial(open_join, go, online, target))


def _table_closed(go: Navigator, problem: str) -> None:
    go.menu()
    go.tell(tr("The table isn’t open"), problem)


def _sign_in(go: Navigator, then: Callable[[Online], None]) -> None:
    def connect(identity: profile.Identity) -> None:
        then(go.sitting.go_online(identity, name, go.shell.window.wake))
        if identity.problem:
            go.tell(tr("Your key wasn’t saved"), file_problem(identity.problem))

    if not (name := go.shell.settings.current.name):
        go.ask_name(lambda: _sign_in(go, then))
        return
    try:
        identity = profile.claim()
    except profile.KeyInUse:
        text = tr(
            "Another copy of the game on this machine is using your key, and one key takes "
            "one seat. You can play as a guest, with a key that isn’t kept."
        )
        as_guest = Choice("guest", tr("Play as guest"), lambda: connect(profile.guest()))
        go.ask(Question(tr("Your key is in use"), text, (as_guest, Choice("back", BACK))))
    else:
        connect(identity)
