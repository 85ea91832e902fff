"""Runs the entry's own tests, and exits with 0 if they pass."""

from __future__ import annotations

import sys

from kata_loading import describe, load, prepare, watch_depth

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from types import ModuleType
    from typing import Any


class Tally:
    def __init__(self) -> None:
        self.ran = 0
        self.failed = 0

    def fail(self, name: str, why: str) -> None:
        self.failed += 1
        print(f"FAILED {name}\n{why.rstrip()}\n", file=sys.__stdout__)

    def call(self, name: str, test: Callable[..., Any], *arguments: str) -> None:
        self.ran += 1
        try:
            result = test(*arguments)
            if hasattr(result, "send"):
                result.close()
                self.fail(name, "its body did not run: a test cannot be `async` or have a `yield`")
        except BaseException as error:
            if type(error).__name__ != "SkipTest":
                self.fail(name, describe(error))

    def run_plain_class(self, group: type) -> None:
        def run(name: str) -> Any:
            instance = group()
            getattr(instance, "setup_method", lambda: None)()
            return getattr(instance, name)()

        for name in vars(group):
            if name.startswith("test_"):
                self.call(f"{group.__name__}.{name}", run, name)

    def run_unittest(self, module: ModuleType) -> None:
        import unittest

        result = unittest.TestResult()
        unittest.defaultTestLoader.loadTestsFromModule(module).run(result)
        self.ran += result.testsRun
        unexpected = [(test, "it passed, but is marked as an expected failure") for test in result.unexpectedSuccesses]
        for test, why in result.failures + result.errors + unexpected:
            self.fail(test.id().removeprefix(f"{module.__name__}."), why)


def takes_nothing(function: Any) -> bool:
    """A function such as `test_divisor(n, d)` is part of the solution."""
    code = getattr(function, "__code__", None)
    return code is not None and code.co_argcount == len(function.__defaults__ or ())


def run_all(module: ModuleType) -> Tally:
    tally = Tally()
    has_unittest = False
    for name, item in list(vars(module).items()):
        if getattr(item, "__module__", None) != module.__name__:
            continue
        if isinstance(item, type) and issubclass(item, getattr(sys.modules.get("unittest"), "TestCase", ())):
            has_unittest = True
        elif isinstance(item, type) and name.startswith("Test"):
            tally.run_plain_class(item)
        elif name.startswith("test_") and takes_nothing(item):
            tally.call(name, item)
    if has_unittest:
        tally.run_unittest(module)
    return tally


def main() -> int:
    _, code = prepare()
    sys.stdout.reconfigure(line_buffering=True)  # type: ignore[union-attr]
    try:
        tally = run_all(load(code, "entry"))
    except BaseException as error:
        print(describe(error), file=sys.__stdout__)
        return 1
    finally:
        watch_depth(False)
    print(f"{tally.ran} test{'' if tally.ran == 1 else 's'} ran, {tally.failed} failed", file=sys.__stdout__)
    return 1 if tally.failed else 0


if __name__ == "__main__":
    sys.exit(main())
