"""The host's invite code, as a card where there is room and else as a row."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

from lantern.phrases import tr, trc
from lantern.play.status import Invite
from lantern.ui.drawing.emphasis import emphasised
from lantern.ui.drawing.frame import CENTRE, Frame
from lantern.ui.drawing.geometry import Rect
from lantern.ui.drawing.text import Span, bold
from lantern.ui.widgets.buttons import button
from lantern.ui.widgets.labels import Labels, least_width, split_row
from lantern.ui.wording.joining import adapter_name, invite_advice
from lantern.ui.wording.speech import Code
from signalling.adapters import AdapterKind

_COPY = tr("Copy code"), trc("short for “Copy code”", "Copy")
_COPIED = (trc("the invite code is on the clipboard", "Copied"),)
_OTHER_NETWORK = tr("Other network"), trc("short for “Other network”", "Other")


@dataclass(slots=True)
class InvitePanel:
    to_clipboard: Callable[[str], None]
    offer: Callable[[int], None]
    _copied: Invite | None = None

    def draw_card(self, frame: Frame, rect: Rect, invites: Sequence[Invite]) -> None:
        theme, invite = frame.theme, invites[0]
        frame.surface(rect, theme.panel, 14)
        advice, code, address, buttons = rect.inset(16).rows((44, 54, 26, 46), 6)
        words = invite_advice(invite.adapter)
        frame.paragraphs(advice, *([Span(words, theme.quiet, s)] for s in (16, 14)), align=CENTRE)
        sizes = (bold(invite.address.code, theme.text, size) for size in (44, 34))
        frame.text(code, *sizes, align=CENTRE)
        # Translators: under the invite code, as another thing to tell the guests.
        labelled = tr("or the address {address}", address=(where := _where(invites))[0])
        frame.text(address, *(Span(text, theme.quiet) for text in (labelled, *where)), align=CENTRE)
        self._draw_buttons(frame, buttons.at_most(150 * min(2, len(invites)), 46), invites)

    def draw_row(self, frame: Frame, rect: Rect, invites: Sequence[Invite]) -> None:
        theme = frame.theme
        buttons, words = rect.cut_right(max(rect.w * 0.36, least_width(_labels(invites), 5)), 6)
        code, address = words.inset(2, 0).rows((4, 3))
        big = bold(invites[0].address.code, theme.text, 20)
        whole = Span(trc("an invite code", "Code {code}", code=big.text), theme.quiet)
        frame.text(code, emphasised(whole, big), big)
        frame.text(address, *(Span(text, theme.quiet) for text in _where(invites)))
        self._draw_buttons(frame, buttons, invites)

    def _draw_buttons(self, frame: Frame, rect: Rect, invites: Sequence[Invite]) -> None:
        invite = invites[0]
        frame.speech.announce(tr("The invite code is {code}.", code=Code(invite.address.code)))
        copy, *others = split_row(rect, _labels(invites), 5)
        label = _COPIED if self._copied == invite else _COPY
        button(frame, "copy", copy, label, partial(self._copy, invite), advances=False)
        for place in others:
            # The offered one always comes first, so a fixed order is needed to visit them all.
            cycle = sorted(invites, key=lambda other: other.address.host)
            offer = partial(self.offer, invites.index(cycle[cycle.index(invite) - 1]))
            button(frame, "network", place, _OTHER_NETWORK, offer, advances=False)

    def _copy(self, invite: Invite) -> None:
        self.to_clipboard(invite.address.code)
        self._copied = invite


def _labels(invites: Sequence[Invite]) -> Sequence[Labels]:
    return ((_COPY[-1], *_COPIED), _OTHER_NETWORK[-1])[: len(invites)]


def _where(invites: Sequence[Invite]) -> list[str]:
    """The address, in alternative wordings. An adapter is named unless it is plainly the home's."""
    address, adapter = invites[0].address, invites[0].adapter
    homes = [each.adapter for each in invites if each.adapter.kind is AdapterKind.HOME]
    if homes == [adapter]:
        return [str(address)]
    cut = replace(adapter, name=adapter.name[:8] + "…")
    names = adapter_name(adapter), adapter_name(cut)
    named = tr("{address} ({adapter})")
    return [*(named.given(address=str(address), adapter=name) for name in names), str(address)]
