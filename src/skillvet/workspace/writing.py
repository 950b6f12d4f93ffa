"""Writes that leave the old file or the new one, and never half of either."""

import os
import stat
from contextlib import suppress

from skillvet.core.errors import SkillvetError


def write_file(path: str, data: bytes, durable: bool = True) -> None:
    """Keeps the permissions of an existing file, and writes through a symbolic link."""
    try:
        if os.path.exists(path) and not os.path.isfile(path):  # such as /dev/stdout
            with open(path, "wb") as device:
                device.write(data)
        else:
            _replace(os.path.realpath(path), data, durable)
    except OSError as error:
        raise SkillvetError(f"Cannot write the file: {str(error.strerror).lower()}", path) from None


def _replace(path: str, data: bytes, durable: bool) -> None:
    folder = os.path.dirname(path)
    os.makedirs(folder, exist_ok=True)
    temporary = os.path.join(folder, f".skillvet-{os.urandom(8).hex()}.tmp")
    try:
        with open(temporary, "xb") as file:
            with suppress(FileNotFoundError):
                old = os.stat(path)
                if hasattr(os, "fchown"):
                    with suppress(OSError):
                        os.fchown(file.fileno(), old.st_uid, old.st_gid)
                os.chmod(temporary, stat.S_IMODE(old.st_mode))
            file.write(data)
            if durable:
                file.flush()
                os.fsync(file.fileno())
        os.replace(temporary, path)
    except BaseException:
        with suppress(OSError):
            os.unlink(temporary)
        raise
