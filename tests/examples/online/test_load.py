import subprocess
import sys

from helpers.online.harness import PATIENCE, ROOT


def test_a_small_load_run_loses_no_action():
    command = [sys.executable, ROOT / "tests/benchmarks/online_load.py", "--rooms=3", f"--limit={PATIENCE}"]
    result = subprocess.run(command, capture_output=True, text=True)
    assert result.returncode == 0, result.stderr
    assert "3 of 3 rooms of 4 finished" in result.stdout
    assert ": 0 lost, 0 stored unacknowledged" in result.stdout
