from tests import processes as CURRENT  # noqa: F401
