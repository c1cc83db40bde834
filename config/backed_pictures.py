"""A backup's pictures: inside its zip, or once for many backups in a folder beside them."""

from collections.abc import Collection, Iterable
from contextlib import suppress
from pathlib import Path
from zipfile import ZIP_STORED, ZipFile

from campaigns.core.pictures import files
from web.private import replacing

FOLDER = "pictures"


def _name(digest: str) -> str:
    return f"{FOLDER}/{files.name_of(digest)}"


def _intact(path: Path, digest: str) -> bytes:
    with suppress(FileNotFoundError):
        content = path.read_bytes()
        return content if files.digest_of(content) == digest else b""
    return b""


def store(digests: Iterable[str], into: ZipFile | Path) -> list[str]:
    """Gives those that it holds. One that the site has lost is `audit`'s to report."""
    held = []
    for digest in digests:
        if isinstance(into, Path) and _intact(into / _name(digest), digest):
            held.append(digest)
        elif content := _intact(files.path_of(digest), digest):
            held.append(digest)
            if isinstance(into, ZipFile):
                into.writestr(_name(digest), content, ZIP_STORED)
                continue
            (into / FOLDER).mkdir(exist_ok=True)
            with replacing(into / _name(digest)) as copy:
                copy.write(content)
    return held


def read(digest: str, archive: ZipFile, beside: Path) -> bytes:
    """Nothing, if it is missing or damaged."""
    with suppress(KeyError):
        return archive.read(_name(digest))
    return _intact(beside / _name(digest), digest)


def put_back(digests: Iterable[str], archive: ZipFile, beside: Path) -> list[str]:
    """Gives those that are nowhere to be found."""
    lost = []
    for digest in digests:
        if content := read(digest, archive, beside) or _intact(files.path_of(digest), digest):
            files.keep(content)
        else:
            lost.append(digest)
    return lost


def keep_only(digests: Collection[str], beside: Path) -> None:
    for path in (beside / FOLDER).glob("*"):
        if path.stem not in digests:
            path.unlink()
