"""The views that stand over a table, in play or in a replay."""

from lantern.transcript.checks import FailedRound
from lantern.ui.navigator import Navigator
from lantern.ui.table.table import Overlays
from lantern.ui.views.dropdown import DropdownView
from lantern.ui.views.round import RoundView
from lantern.ui.views.seats import SeatsView


def overlays(go: Navigator, failed: FailedRound | None = None) -> Overlays:
    shell = go.shell
    return Overlays(
        dropdown=lambda chosen, pick: go.open(DropdownView(shell, chosen, pick)),
        round=lambda table, n, checks: go.open(RoundView(shell, table, n, checks, failed)),
        seats=lambda table, pick: go.open(SeatsView(shell, table, pick)),
    )
