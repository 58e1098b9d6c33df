"""Makes glibc's `malloc` give back what a large request used."""

import ctypes
import platform

# From `malloc.h`.
_M_MMAP_THRESHOLD, _M_ARENA_MAX = -3, -8


def limit_free_memory() -> None:
    """Call it before any thread starts."""
    if platform.libc_ver()[0] == "glibc":
        mallopt = ctypes.CDLL(None).mallopt
        # Each thread would keep a heap of its own, though Python runs only one at a time.
        mallopt(_M_ARENA_MAX, 1)
        # Blocks above this size go back to the system when freed. Left alone, glibc raises it to
        # the largest page or export so far.
        mallopt(_M_MMAP_THRESHOLD, 256 * 1024)
