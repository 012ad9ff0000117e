"""A rate limit that forgives a burst."""


class RateLimit:
    """Holds up to `burst` tokens, and gains `rate` a second."""

    def __init__(self, burst: float, rate: float) -> None:
        self._burst = self._tokens = burst
        self._rate = rate
        self._filled_at: float | None = None

    def take(self, now: float, tokens: float = 1) -> bool:
        """Spends the tokens if there are enough, and says whether there were."""
        if self._filled_at is not None:
            self._tokens = min(self._burst, self._tokens + (now - self._filled_at) * self._rate)
        self._filled_at = now
        if tokens > self._tokens:
            return False
        self._tokens -= tokens
        return True

    def refund(self) -> None:
        self._tokens = min(self._burst, self._tokens + 1)
