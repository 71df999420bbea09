"""Sets up .venv and node_modules when the lock files change, with the standard library alone."""

import os
import shutil
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

from macros.node import node_modules
from macros.paths import CACHE, ROOT, digest

# Only this Python can precompile the one that runs in the browser.
BEST = "3.14"
VENV = ROOT / ".venv"
LOCK = ROOT / "requirements.lock"


def output_of(*command: str | Path) -> str:
    """What a command prints, or nothing if it is absent or fails."""
    if shutil.which(command[0]) is None:
        return ""
    done = subprocess.run(command, capture_output=True, text=True)
    return "" if done.returncode else done.stdout.strip()


def version_of(python: str | Path) -> str:
    return output_of(python, "-c", "import sys; print(*sys.version_info[:2], sep='.')")


def candidates() -> Iterator[str | Path]:
    """Pythons that may be the best version, with those that need a download last."""
    conda = CACHE / f"python{BEST}"
    yield sys.executable
    yield f"python{BEST}"
    yield conda / "bin" / "python"
    yield output_of("uv", "python", "find", "--system", BEST)
    print(f"Trying to fetch Python {BEST} with micromamba or uv…", file=sys.stderr)
    channel = ["--override-channels", "--channel", "conda-forge"]
    output_of("micromamba", "create", "--yes", "--prefix", conda, *channel, f"python={BEST}")
    yield conda / "bin" / "python"
    output_of("uv", "python", "install", "--no-bin", BEST)
    yield output_of("uv", "python", "find", "--system", BEST)


def choose_python() -> str | Path:
    if chosen := os.environ.get("COURSE_PYTHON"):
        if not version_of(chosen):
            sys.exit(f"COURSE_PYTHON is {chosen}, which is not a Python that runs.")
        return chosen
    return next((python for python in candidates() if version_of(python) == BEST), sys.executable)


def run(*command: str | Path) -> None:
    if subprocess.run(command).returncode:
        sys.exit(f"Set-up stopped, because this failed: {' '.join(map(str, command))}")


def set_up_python() -> None:
    python = VENV / "bin" / "python"
    stamp = VENV / ".installed-from"
    if not python.exists():
        run(choose_python(), "-m", "venv", "--clear", VENV)
    if stamp.exists() and stamp.read_text() == digest(LOCK):
        return
    print(f"Installing the Python packages, on Python {version_of(python)}…", file=sys.stderr)
    if output_of("uv", "--version"):
        run("uv", "pip", "install", "--quiet", "--python", python, "-r", LOCK)
    else:
        run(python, "-m", "pip", "install", "--quiet", "--no-deps", "--no-compile", "-r", LOCK)
    stamp.write_text(digest(LOCK))


if __name__ == "__main__":
    node_modules()
    set_up_python()
