"""Folders and zips, held in memory as each file's content by its path."""

import io
import zipfile
from pathlib import Path

Files = dict[str, bytes]
Date = tuple[int, int, int, int, int, int]

_EARLIEST: Date = (1980, 1, 1, 0, 0, 0)


def read_folder(folder: Path) -> Files:
    found = sorted(path for path in folder.rglob("*") if path.is_file() and "__pycache__" not in path.parts)
    return {file.relative_to(folder).as_posix(): file.read_bytes() for file in found}


def write_folder(files: Files, folder: Path) -> None:
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


def inside(folder: str, files: Files) -> Files:
    """The same files, moved into that folder."""
    return {f"{folder}/{name}": content for name, content in files.items()}


def unzipped(content: bytes) -> Files:
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return {entry.filename: archive.read(entry) for entry in archive.infolist() if not entry.is_dir()}


def zipped(files: Files, date: Date = _EARLIEST) -> bytes:
    """A zip of the files. With the default date, the same files always give the same zip."""
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, content in files.items():
            entry = zipfile.ZipInfo(name, date)
            entry.external_attr = 0o100644 << 16  # Whichever user runs Foundry can read the file.
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED, compresslevel=9)
    return packed.getvalue()
