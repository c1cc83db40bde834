"""Work done in a process of its own, which cannot crash the site or leave it holding memory."""

import subprocess
import sys
from pathlib import Path
from threading import Semaphore

_TURNS = Semaphore(2)


def run_apart(module: str, given: bytes, *arguments: str, seconds: float) -> bytes:
    """What the module prints, for what it is `given` to read. Raises `SubprocessError`."""
    with _TURNS:
        return subprocess.run(
            [sys.executable, "-m", module, *arguments],
            cwd=Path(__file__).parents[1],
            input=given,
            capture_output=True,
            timeout=seconds,
            check=True,
        ).stdout


def cap_memory(most_bytes: int) -> None:
    """For such a module to call first. Only Linux enforces it."""
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_AS, (most_bytes, most_bytes))
