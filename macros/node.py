"""Finds Node, and keeps `node_modules` in step with the lock file."""

import json
import shutil
import subprocess
import sys
from functools import cache
from pathlib import Path

from macros.paths import ROOT

OLDEST_NODE = 20
ADVICE = f"Node.js {OLDEST_NODE} or newer is needed to build the course"


@cache
def node() -> str:
    """The Node executable. Exits with one line if it is absent or too old."""
    executable = shutil.which("node")
    if executable is None:
        sys.exit(f"{ADVICE}, and `node` is not on PATH: get it from https://nodejs.org.")
    version = subprocess.check_output([executable, "--version"], text=True).strip()
    if int(version.removeprefix("v").split(".")[0]) < OLDEST_NODE:
        sys.exit(f"{ADVICE}, and `node` is {version}: get a newer one from https://nodejs.org.")
    return executable


def node_modules(project: Path = ROOT) -> Path:
    """The project's `node_modules`, installed first if it is absent or the lock has changed."""
    node()
    if not _holds_locked_versions(project):
        _install(project)
    return project / "node_modules"


def _holds_locked_versions(project: Path) -> bool:
    """Compares npm's own record of what it installed. Optional packages vary by platform."""

    def versions(lock: Path) -> dict[str, str]:
        packages = json.loads(lock.read_bytes())["packages"]
        return {
            name: package["version"]
            for name, package in packages.items()
            if name and not package.get("optional")
        }

    installed = project / "node_modules" / ".package-lock.json"
    return installed.exists() and versions(installed) == versions(project / "package-lock.json")


def _install(project: Path) -> None:
    npm = shutil.which("npm")
    if npm is None:
        sys.exit(f"{ADVICE}, with `npm`, which is not on PATH: get both from https://nodejs.org.")
    print("Installing the Node packages (npm ci)…", file=sys.stderr)
    command = [npm, "ci", "--include=dev", "--no-audit", "--no-fund", "--loglevel=error"]
    if subprocess.run(command, cwd=project).returncode:
        sys.exit("`npm ci` failed, for the reason above.")
