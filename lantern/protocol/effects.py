"""What a session asks its driver to do."""

from dataclasses import dataclass, field


@dataclass(frozen=True, slots=True)
class Send:
    """A message for those seats."""

    to: tuple[int, ...]
    data: bytes
    heartbeat: bool = False
    """A heartbeat may be lost or overtaken. All else must arrive once, in order on each link."""


@dataclass(slots=True)
class Effects:
    """What to send and to record after one event."""

    sends: list[Send] = field(default_factory=list)
    lines: list[bytes] = field(default_factory=list)
    """To append to the transcript."""
