from functools import cache

import pytest

from lantern.protocol import ledger
from tools import second_verifier

# Thousands of copies differ in one line each. These functions are pure, and the real ones still
# run on all that is new.
REMEMBERED = [
    (module, name, cache(getattr(module, name)))
    for module, name in (
        (ledger, "is_signed"),
        (second_verifier, "is_signed"),
    )
]


@pytest.fixture(autouse=True)
def remember_signature_checks(monkeypatch):
    for remembered in REMEMBERED:
        monkeypatch.setattr(*remembered)
