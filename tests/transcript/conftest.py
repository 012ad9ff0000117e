from functools import cache

import pytest

from tools import second_verifier

# Thousands of copies differ in one line each. The function is pure, and the real one still runs on
# all that is new.
REMEMBERED = cache(second_verifier.is_signed)


@pytest.fixture(autouse=True)
def remember_signature_checks(monkeypatch):
    monkeypatch.setattr(second_verifier, "is_signed", REMEMBERED)
