"""A reader's file as text."""

from os import PathLike
from pathlib import Path

from descent.workbench.report import InputError

FilePath = str | PathLike[str]
ENCODING = "utf-8-sig"
MAX_BYTES = 50_000_000


def read_text(path: FilePath, encoding: str) -> str:
    file = Path(path)
    not_text = InputError(
        f"{file.name} is not {encoding.removesuffix('-sig').upper()} text. If it is a spreadsheet "
        "or another binary file, save it as CSV. If it is text in a Windows encoding, save it as "
        'UTF-8 or set the encoding: "cp1252" in Western Europe and the Americas, "utf-16" for '
        "Excel's Unicode Text and PowerShell's output.",
        "encoding",
    )
    try:
        size = file.stat().st_size
        if size > MAX_BYTES:
            raise InputError(
                f"{file.name} is {size:,} bytes, and the limit is {MAX_BYTES // 10**6} MB. "
                "Keep a sample of its rows."
            )
        text = file.read_text(encoding=encoding)
    except OSError as error:
        raise InputError(f"Cannot open {file}: {error.strerror}.") from None
    except LookupError:
        raise InputError(f"{encoding!r} is not a known text encoding.", "encoding") from None
    except UnicodeError:
        raise not_text from None
    if "\0" in text:
        raise not_text
    if not text or text.isspace():
        raise InputError(f"{file.name} is empty.")
    return text
