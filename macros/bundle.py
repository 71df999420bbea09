"""Bundles web/ with esbuild. Every file's name carries a hash of its content."""

import json
import subprocess
import tempfile
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from macros.errors import ToolError
from macros.fonts import font_folder
from macros.node import node_modules
from macros.paths import ROOT

FOLDER = "assets/course"


@dataclass
class Bundle:
    """Paths are relative to the site's root."""

    script: str = ""
    stylesheet: str = ""
    files: dict[str, bytes] = field(default_factory=dict)


def bundle(labs: set[str], python_manifest: Any) -> Bundle:
    """Only the `labs` that some page shows are included, each as a chunk of its own."""
    runtime = f"--define:PYTHON_RUNTIME={json.dumps(python_manifest)}"
    with tempfile.TemporaryDirectory() as scratch:
        out, registry = Path(scratch, "out"), Path(scratch, "registry.ts")
        imports = (
            f"{json.dumps(name)}: () => import({json.dumps(str(ROOT / f'web/labs/{name}.ts'))})"
            for name in sorted(labs)
        )
        registry.write_text(f"export default {{{', '.join(imports)}}};", encoding="utf-8")
        _esbuild("web/cells/worker.ts", out, runtime, "--external:node:*", "--external:ws")
        _esbuild(
            "web/main.ts",
            out,
            runtime,
            f"--define:WORKER_PATH={json.dumps(_named(out, 'worker-*.js'))}",
            f"--alias:lab-registry={registry}",
            f"--alias:course-fonts={font_folder()}",
            "--splitting",
            "--chunk-names=[name]-[hash]",
            "--loader:.woff2=file",
            # Every browser that can run the labs reads WOFF2, so KaTeX's other formats go.
            "--loader:.woff=empty",
            "--loader:.ttf=empty",
        )
        files = {f"{FOLDER}/{file.name}": file.read_bytes() for file in out.iterdir()}
        return Bundle(_named(out, "main-*.js"), _named(out, "main-*.css"), files)


def _named(out: Path, pattern: str) -> str:
    return f"{FOLDER}/{next(out.glob(pattern)).name}"


def _esbuild(entry: str, out: Path, *options: str) -> None:
    command = [str(node_modules() / ".bin/esbuild"), entry, f"--outdir={out}", *options]
    command += ["--bundle", "--minify", "--format=esm", "--target=es2022", "--charset=utf8"]
    command += ["--entry-names=[name]-[hash]", "--log-level=error", "--color=false"]
    process = subprocess.run(command, cwd=ROOT, capture_output=True, encoding="utf-8")
    if process.returncode:
        raise ToolError(f"esbuild failed:\n{process.stderr}")
