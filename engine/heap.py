"""Hand freed memory back to the system."""

import ctypes
import sys


def give_back() -> None:
    """glibc keeps what a burst of work has freed, which after one voice note is 100 MB. Other allocators do not."""
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)
