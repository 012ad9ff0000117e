"""The tests of the stored files, on Windows' Python, where an open file can't be replaced."""

import subprocess

from tools.bootstrap.environment import ROOT


def test_the_storage_tests_pass_on_windows(desktop):
    command = [*desktop.python, "-m", "pytest", "-q", "-p", "no:cacheprovider", "tests/storage"]
    done = subprocess.run(
        command, cwd=ROOT, env=desktop.environment(), capture_output=True, timeout=500
    )
    assert done.returncode == 0, (done.stdout + done.stderr).decode(errors="replace")
