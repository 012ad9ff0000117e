"""The views that stand over a table, in play or in a replay."""

from lantern.transcript.checks import FailedRound
from lantern.ui.navigator import Navigator
from lantern.ui.table.table import Overlays
from lantern.ui.views.dropdown import DropdownView
from lantern.ui.views.round import RoundView
from lantern.ui.views.seats import SeatsView


def overlays(navigator: Navigator, failed: FailedRound | None = None) -> Overlays:
    context = navigator.context
    return Overlays(
        dropdown=lambda chosen, pick: navigator.open(DropdownView(context, chosen, pick)),
        round=lambda table, n, checks: navigator.open(RoundView(context, table, n, checks, failed)),
        seats=lambda table, pick: navigator.open(SeatsView(context, table, pick)),
    )
