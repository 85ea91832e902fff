"""Answers the judge's requests with the entry's function. The protocol is in `run/frame.rs`."""

from __future__ import annotations

import gc
import io
import os
import sys

from kata_answers import Writer, pack_count, with_length
from kata_arguments import Readers, read_count
from kata_finding import Unfit, find_all
from kata_loading import (
    crash_record,
    describe,
    entry_places,
    flush_printing,
    headline,
    load,
    prepare,
    record,
    source_line,
    start,
    with_room,
)
from kata_mistakes import is_mistake

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from types import CodeType
    from typing import Any

    from kata_arguments import Reader

    Reply = tuple[bytes, bytes]
    Pause = Callable[[], object]
    # Answers a request. If the judge wants to read the clock, it pauses before and after the entry's part.
    Answer = Callable[[bytes, Pause | None], Reply]

NEW_COPY = 2**32 - 1
IN_STAGES = 2**32 - 2


def said(kind: bytes, message: str) -> Reply:
    return kind, message[:7000].encode(errors="backslashreplace")


def wanted_input(error: BaseException) -> bool:
    """Whether it came of reading standard input, which is empty for a function."""
    if isinstance(error, EOFError):
        return True
    return isinstance(error, Exception) and any("stdin" in source_line(*place) for place in entry_places(error)[-1:])


def crash(error: BaseException) -> Reply:
    if isinstance(error, MemoryError):
        return b"O", b""
    if wanted_input(error):
        return said(b"C", record("input-in-function", entry_places(error), describe(error)))
    return said(b"C", crash_record(error))


class Callee:
    """One of the interface's functions, and the entry's code for it."""

    def __init__(self, described: list[Any], writer: Writer) -> None:
        self.name, _, parameters, self.returns, self.error_type, self.source = described
        self.types = [ty for _, _, ty in parameters]
        self.code: Any = None
        self.tagged = writer.tagged

    def call(self, arguments: tuple[Any, ...], returned: Callable[[], object]) -> Reply:
        if self.code is None:
            return said(b"N", self.name)
        try:
            value = self.code(*arguments)
        except Exception as error:
            if not self.error_type or is_mistake(error):
                raise
            return self.err(error)
        returned()
        if self.source != "value":
            value = None if self.source == "void" else arguments[self.source]
        return b"V", with_room(self.tagged, value, self.returns)

    def err(self, error: Exception) -> Reply:
        """The judge takes the error for a value of the `Result`'s error type, if it carries one or is one."""
        carried = error.args[0] if len(error.args) == 1 else error.args
        last_resort = {"text": str(error), "unit": None}.get(self.error_type[0], error)
        # An `Err` has no traceback, and one that no `raise` asked for may well be a bug.
        for code, line in entry_places(error)[-1:]:
            if "raise" not in source_line(code, line):
                remark = f"{code.co_filename}:{line}: {headline(error)[:200]}\n"
                os.write(2, remark.encode(errors="backslashreplace"))
        kind, data = said(b"E", crash_record(error))
        candidates = [self.tagged(candidate, self.error_type) for candidate in (error, carried, last_resort)]
        return b"T", b"".join(map(with_length, [kind + with_length(data), *candidates]))


class Solution:
    def __init__(self, interface: dict[str, Any]) -> None:
        self.interface = interface
        writer = Writer(interface["definitions"], interface["spellings"])
        # An object's list ends with its constructor again, for a spare one.
        described = interface["functions"] + interface["functions"][: bool(interface["object"])]
        self.callees = [Callee(one, writer) for one in described]

    def bind(self, names: dict[str, Any]) -> Answer:
        self.readers = Readers(self.interface["definitions"], names, self.interface["spellings"])
        self.read: dict[Callee, Reader] = {}
        for callee, code in zip(self.callees, find_all(self.interface, names)):
            callee.code = code
        return self.answer

    def answer(self, request: bytes, pause: Pause | None) -> Reply:
        take = io.BytesIO(request).read
        callee = self.callees[read_count(take) if len(self.callees) > 1 else 0]
        if callee not in self.read:
            self.read[callee] = self.readers.of_tuple(False, callee.types)
        arguments = with_room(self.read[callee], take)
        if pause is None:
            return callee.call(arguments, lambda: None)
        # Or the collector would go through all the new objects in the entry's time.
        getattr(gc, "freeze", gc.collect)()
        pause()
        return callee.call(arguments, pause)


class Channel:
    """Takes over standard input and output. The entry is left an empty input, and prints to standard error."""

    def __init__(self) -> None:
        self.requests = os.fdopen(os.dup(0), "rb")
        self.replies = os.fdopen(os.dup(1), "wb")
        self.empty = os.open(os.devnull, os.O_RDONLY)
        # So that what was printed is seen even if the process is killed.
        sys.stdout.reconfigure(line_buffering=True)  # type: ignore[union-attr]

    def take_over(self) -> None:
        """It is made beforehand, since a forked process has other pipes, and copies each page that it writes."""
        os.dup2(0, self.requests.fileno())
        os.dup2(1, self.replies.fileno())
        os.dup2(self.empty, 0)
        os.dup2(2, 1)

    def exchange(self, reply: Reply) -> int:
        """Replies, and gives the length of the next request, or the order that it stands for."""
        kind, data = reply
        flush_printing()
        self.replies.write(kind + pack_count(len(data)) + data)
        self.replies.flush()
        if not self.requests.peek(1):
            os._exit(0)
        return read_count(self.requests.read)


def serve_one_copy(
    channel: Channel, interface: dict[str, Any], code: CodeType, bind: Callable[[dict[str, Any]], Answer]
) -> None:
    """Loads the entry, and answers with it until the judge asks for a new copy."""
    channel.exchange((b"B", b""))
    try:
        names = vars(load(interface, code, "entry"))
        answer = bind(names)
    except BaseException as error:
        if isinstance(error, Unfit):
            channel.exchange(said(b"S", f"signature\0{error.line}\0{interface['signature']}\0{error.found}"))
        elif isinstance(error, SystemExit):
            channel.exchange(said(b"C", record("exit-while-loading", entry_places(error), describe(error))))
        else:
            channel.exchange(crash(error))
        os._exit(1)
    reply, read = (b"R", b""), channel.requests.read
    while (length := channel.exchange(reply)) != NEW_COPY:
        try:
            if length == IN_STAGES:
                reply = answer(read(read_count(read)), lambda: channel.exchange((b"P", b"")))
            else:
                reply = answer(read(length), None)
        except BaseException as error:
            reply = crash(error)
    # Its functions and its globals hold each other, so they would stay until a collection.
    names.clear()


def serve(interface: dict[str, Any], code: CodeType, bind: Callable[[dict[str, Any]], Answer]) -> None:
    """`bind` finds what to call among the names of a copy."""
    channel = Channel()
    start()
    channel.take_over()
    while True:
        serve_one_copy(channel, interface, code, bind)
        if not interface.get("can_be_copied"):
            os._exit(0)
        # What is left of the old copy must not be finalized during a later case.
        getattr(gc, "unfreeze", gc.collect)()
        gc.collect()


def main() -> None:
    interface, code = prepare()
    serve(interface, code, Solution(interface).bind)


if __name__ == "__main__":
    main()
