"""Going online: signing in, finding a table, and its lobby."""

from collections.abc import Callable
from functools import partial

from lantern.phrases import Text, sentences, tr, trc
from lantern.play.online import Online
from lantern.protocol.snapshot import Game
from lantern.storage import profile
from lantern.ui.navigator import Navigator
from lantern.ui.routes.evening import leave_table, show_evening
from lantern.ui.routes.overlays import overlays
from lantern.ui.routes.table import open_table, reacting_at
from lantern.ui.views.join import JoinView
from lantern.ui.views.lobby import LobbyView
from lantern.ui.views.play import PracticeView
from lantern.ui.widgets.question import BACK, Choice, Question
from lantern.ui.wording.lobby import practice_news
from lantern.ui.wording.network import explain
from lantern.ui.wording.storage import file_problem
from signalling.messages import Dismissal
from signalling.problems import Cause, Problem

_HOST_LEFT = Dismissal.CLOSED, Cause.HOST_GONE
"""The ordinary ends of an evening, which need no explaining."""


def host_table(
    navigator: Navigator, port: int | None, failed: Callable[[Text], None] | None
) -> None:
    def host(online: Online) -> None:
        online.host(port)
        open_lobby(navigator, online, failed=failed)

    _sign_in(navigator, host)


def join_table(navigator: Navigator, target: str | None) -> None:
    _sign_in(
        navigator,
        lambda online: (
            _knock(navigator, online, target) if target else open_join(navigator, online)
        ),
    )


def open_join(
    navigator: Navigator, online: Online, target: str = "", problem: Text | None = None
) -> None:
    online.browse(True)
    navigator.replace(
        JoinView(
            navigator.context,
            online,
            target,
            knock=partial(_knock, navigator, online),
            leave=navigator.menu,
        )
    )
    if problem:
        navigator.tell(tr("You have no seat"), problem)


def open_lobby(
    navigator: Navigator,
    online: Online,
    *,
    target: str | None = None,
    finished: Game | None = None,
    failed: Callable[[Text], None] | None = None,
) -> None:
    def lost_table(problem: Problem | None) -> None:
        why = explain(problem) if problem else tr("The table has closed.")
        cause = problem.cause if problem else Dismissal.CLOSED
        if cause is Dismissal.KEY_IN_USE and target:
            _offer_new_key(navigator, online, target, why)
        elif not show_evening(navigator, None if cause in _HOST_LEFT else why):
            (failed or partial(_table_closed, navigator))(why)

    view = LobbyView(
        navigator.context,
        navigator.sounds,
        online,
        reacting_at(navigator, online),
        target,
        finished,
        start=partial(open_table, navigator, again=partial(play_again, navigator, online)),
        leave=partial(leave_table, navigator),
        back=partial(open_join, navigator, online, target) if target else navigator.menu,
        failed=lost_table,
        practise=partial(_practise, navigator, online),
        settings=navigator.settings,
        open_view=navigator.open,
        report=navigator.report,
        complain=navigator.complain,
    )
    navigator.replace(view)


def play_again(navigator: Navigator, online: Online, finished: Game) -> None:
    online.play_again()
    open_lobby(navigator, online, finished=finished)


def _knock(navigator: Navigator, online: Online, target: str) -> None:
    # The list tells a table that is in a game from one that has closed.
    online.browse(True)
    online.join(target, wait=True)
    open_lobby(
        navigator, online, target=target, failed=partial(open_join, navigator, online, target)
    )


def _practise(navigator: Navigator, online: Online) -> None:
    def news() -> Text | None:
        return practice_news(online.status)

    navigator.open(PracticeView(navigator.context, navigator.sounds, overlays(navigator), news))


def _table_closed(navigator: Navigator, problem: Text) -> None:
    navigator.menu()
    navigator.tell(tr("The table isn’t open"), problem)


def _offer_new_key(navigator: Navigator, online: Online, target: str, why: Text) -> None:
    def renew() -> None:
        navigator.menu()  # That frees the old key.
        _sign_in(navigator, lambda online: _knock(navigator, online, target), profile.replace_key)

    open_join(navigator, online, target)
    navigator.complain(why)
    cure = tr("A new key for this computer mends that. Your games stay in History.")
    choices = (
        Choice("back", BACK),
        Choice("new-key", trc("button: make a new signing key", "New key"), renew),
    )
    navigator.ask(Question(tr("Two computers have one key"), sentences(why, cure), choices))


def _sign_in(
    navigator: Navigator,
    then: Callable[[Online], None],
    claim: Callable[[], profile.Identity] = profile.claim,
) -> None:
    def connect(identity: profile.Identity) -> None:
        online = navigator.current_game.go_online(identity, name, navigator.context.window.wake)
        online.wish_for(navigator.context.settings.current.look)
        then(online)
        if identity.problem:
            navigator.tell(tr("Your key wasn’t saved"), file_problem(identity.problem))

    if not (name := navigator.context.settings.current.name):
        navigator.ask_name(lambda: _sign_in(navigator, then))
        return
    try:
        identity = claim()
    except profile.KeyInUse:
        text = tr(
            "Another copy of the game on this machine is using your key, and one key takes "
            "one seat. You can play as a guest, with a key that isn’t kept."
        )
        as_guest = Choice("guest", tr("Play as guest"), lambda: connect(profile.guest()))
        navigator.ask(Question(tr("Your key is in use"), text, (as_guest, Choice("back", BACK))))
    else:
        connect(identity)
