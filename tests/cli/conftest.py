import pytest

from lantern.cli.main import main


@pytest.fixture
def run(capsys):
    """Runs a command in this process, and gives its exit code, output and errors."""

    def run(*words):
        try:
            code = main([str(word) for word in words])
        except SystemExit as stop:
            code = stop.code
        return code, *capsys.readouterr()

    return run
