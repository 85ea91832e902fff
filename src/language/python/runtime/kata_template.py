"""Forks a process for each start, from one that has booted. The judge's side is `process/linux/template.rs`."""

from __future__ import annotations

import gc
import os
import struct

ORDERS = 3
RULESET = 20
ORDER = struct.Struct("<ci7s")
MOST_DESCRIPTORS = 7
# This call has one number on every processor.
LANDLOCK_RESTRICT_SELF = 446
SET_MODE_FILTER = 1
FLAG_SPEC_ALLOW = 4
FILTER_STEP = 8


class Guards:
    """Confines the calling process. It is made beforehand, since a forked one copies each page that it writes."""

    def __init__(self, seccomp: int) -> None:
        import ctypes

        self.syscall = ctypes.CDLL(None).syscall
        self.steps = ctypes.create_string_buffer(4096)
        self.address = ctypes.addressof(self.steps)
        self.program = ctypes.create_string_buffer(struct.calcsize("HP"))
        self.landlock = [ctypes.c_long(number) for number in (LANDLOCK_RESTRICT_SELF, RULESET, 0)]
        self.seccomp = [ctypes.c_long(number) for number in (seccomp, SET_MODE_FILTER, FLAG_SPEC_ALLOW)]

    def put_on(self, has_ruleset: bool) -> None:
        """Waits for the judge to send the filter, which it does once the ruleset is complete."""
        (size,) = struct.unpack("<I", os.read(0, 4))
        if has_ruleset and self.syscall(*self.landlock) != 0:
            raise OSError("cannot apply Landlock")
        if size:
            self.steps.raw = os.read(0, size)
            self.program.raw = struct.pack("HP", size // FILTER_STEP, self.address)
            if self.syscall(*self.seccomp, self.program) != 0:
                raise OSError("cannot apply seccomp")


def fork_on_order(seccomp: int) -> object:
    """Obeys the judge's orders. Only a forked process returns: it is confined, and should keep the result."""
    import _socket

    guards = Guards(seccomp)
    orders = _socket.socket(fileno=ORDERS)
    room = _socket.CMSG_SPACE(4 * MOST_DESCRIPTORS)
    # Or each forked process would copy all the objects as it collects its garbage.
    getattr(gc, "freeze", gc.collect)()
    while True:
        order, attached, _, _ = orders.recvmsg(ORDER.size, room)
        if not order:
            os._exit(0)
        kind, pid, numbers = ORDER.unpack(order)
        if kind == b"X":
            os.waitpid(pid, 0)
            continue
        if kind == b"W":
            _, status, used = os.wait4(pid, 0)
            orders.sendall(struct.pack("<3Q", status, round((used.ru_utime + used.ru_stime) * 1e6), used.ru_maxrss))
            continue
        descriptors = memoryview(attached[0][2]).cast("i").tolist()
        pid = os.fork()
        if pid == 0:
            break
        orders.sendall(struct.pack("<Q", pid))
        os.closerange(descriptors[0], descriptors[-1] + 1)
    os.close(orders.detach())
    os.setsid()
    for descriptor, number in zip(descriptors, numbers):
        os.dup2(descriptor, number)
    guards.put_on(RULESET in numbers)
    os.closerange(descriptors[0], RULESET + 1)
    # Freeing these would copy their pages.
    return guards, orders
