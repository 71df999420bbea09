"""Where the project's files are, and what they hash to."""

import hashlib
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
CACHE = ROOT / ".cache"


def digest(*places: Path) -> str:
    """A short hash of the names and contents of some files and folders."""
    summary = hashlib.sha256()
    for place in places:
        for file in sorted(place.rglob("*")) if place.is_dir() else [place]:
            if file.is_file() and "__pycache__" not in file.parts:
                summary.update(file.relative_to(place.parent).as_posix().encode())
                summary.update(hashlib.sha256(file.read_bytes()).digest())
    return summary.hexdigest()[:16]
