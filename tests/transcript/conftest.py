from functools import cache

import pytest

from lantern.protocol import ledger
from tools import second_verifier


@pytest.fixture(autouse=True)
def remember_signature_checks(monkeypatch):
    """Thousands of copies differ in one line each. The real check still runs on all that is new."""
    for verifier in (ledger, second_verifier):
        monkeypatch.setattr(verifier, "is_signed", cache(verifier.is_signed))
