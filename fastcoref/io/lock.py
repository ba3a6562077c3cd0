"""A lock file that the system releases when its process ends, however it ends."""

import errno
import os
import sys
from typing import BinaryIO

_HELD = (errno.EACCES, errno.EAGAIN, errno.EDEADLK)


def take_lock(path: str) -> BinaryIO | None:
    """The open file, whose closing ends the lock; None if another holds it."""
    file = open(path, "ab")  # noqa: SIM115
    try:
        if sys.platform == "win32":
            import msvcrt

            msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except OSError as error:
        if error.errno in _HELD:  # any other means that the file system has no locks
            file.close()
            return None
    if os.path.exists(path) and os.path.samestat(os.stat(path), os.fstat(file.fileno())):
        return file
    file.close()  # its holder removed it just now
    return None
