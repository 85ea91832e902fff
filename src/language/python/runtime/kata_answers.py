"""Answers, checked against their type and put in the wire format."""

from __future__ import annotations

import struct
from _collections_abc import Mapping, Sequence, Set

from kata_arguments import CODES, loosely

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable
    from typing import Any

    Writer = Callable[[Any], bytes]

# The longest linked list that the judge reads.
MAX_DEPTH = 20_000
MISSING = object()
pack_count = struct.Struct("<I").pack


class Mistyped(Exception):
    def __init__(self, due: str, value: Any) -> None:
        self.due = due
        self.value = value
        self.trail = ""

    def __str__(self) -> str:
        what = f"`answer{self.trail}`" if self.trail else "the answer"
        return f"{what} should be {self.due}, but is {show(self.value)}"


def show(value: Any) -> str:
    import reprlib

    if value is MISSING:
        return "missing"
    if value is None:
        return "None"
    if isinstance(value, int) and value.bit_length() > 1000:
        return f"an int of {value.bit_length()} bits"
    brief = reprlib.Repr()
    brief.maxlevel, brief.maxstring, brief.maxother = 3, 80, 80
    return f"the {type(value).__name__} {brief.repr(value)}"


def write_at(step: str, key: Any, write: Writer, value: Any) -> bytes:
    """Writes a part of a value. `step` formats `key` as the way to it."""
    try:
        return write(value)
    except Mistyped as error:
        error.trail = (step.format(key) + error.trail)[:200]
        raise


def is_sequence(value: Any) -> bool:
    return isinstance(value, (list, tuple)) or (isinstance(value, Sequence) and not isinstance(value, str))


def field_of(value: Any, key: str, attribute: str) -> Any:
    if isinstance(value, Mapping):
        return value[key] if key in value else value[attribute] if attribute in value else MISSING
    return getattr(value, attribute if hasattr(value, attribute) else key, MISSING)


def values_of(instance: Any) -> tuple[Any, ...]:
    """The fields of an object that stands for a tuple struct or a tuple variant."""
    if isinstance(instance, tuple):
        return instance
    names = getattr(instance, "__dataclass_fields__", None) or getattr(instance, "__slots__", None)
    values = tuple(getattr(instance, name, MISSING) for name in names or getattr(instance, "__dict__", ()))
    return values or getattr(instance, "args", ())


class Writers:
    """Makes a writer for each type."""

    def __init__(self, definitions: list[Any]) -> None:
        self.definitions = definitions
        self.made: dict[int, Writer] = {}
        # The structs and enums around the value that is being written.
        self.around: set[tuple[int, int]] = set()

    def of(self, ty: Any) -> Writer:
        writer: Writer = getattr(self, f"of_{ty[0]}")(*ty[1:])
        return writer

    def of_unit(self) -> Writer:
        def write(value: Any) -> bytes:
            if value is not None and value != ():
                raise Mistyped("None", value)
            return b"\0"

        return write

    def of_bool(self) -> Writer:
        def write(value: Any) -> bytes:
            if not isinstance(value, bool):
                raise Mistyped("a bool", value)
            return b"\1" if value else b"\0"

        return write

    def of_int(self, name: str, size: int, signed: bool) -> Writer:
        least = -(1 << (8 * size - 1)) if signed else 0
        most = least + (1 << (8 * size)) - 1

        def write(value: Any) -> bytes:
            if not isinstance(value, int) or isinstance(value, bool):
                raise Mistyped("an int", value)
            if not least <= value <= most:
                raise Mistyped(f"an int from {least} to {most}", value)
            return value.to_bytes(size, "little", signed=signed)

        return write

    def of_float(self, name: str, size: int) -> Writer:
        def write(value: Any) -> bytes:
            if not isinstance(value, (float, int)) or isinstance(value, bool):
                raise Mistyped("a float", value)
            try:
                return struct.pack(f"<{CODES[name]}", float(value))
            except OverflowError:
                raise Mistyped(f"a float that fits in {8 * size} bits", value) from None

        return write

    def of_char(self) -> Writer:
        def write(value: Any) -> bytes:
            if not isinstance(value, str) or len(value) != 1 or "\ud800" <= value <= "\udfff":
                raise Mistyped("a str of one character", value)
            return pack_count(ord(value))

        return write

    def of_text(self) -> Writer:
        def write(value: Any) -> bytes:
            if not isinstance(value, str):
                raise Mistyped("a str", value)
            try:
                encoded = value.encode()
            except UnicodeEncodeError:
                raise Mistyped("a str without lone surrogates", value) from None
            return pack_count(len(encoded)) + encoded

        return write

    def items(self, item: Any) -> Callable[[Iterable[Any]], bytes]:
        write_item = self.of(item)
        plain = {{"int": int, "float": float}.get(item[0])}
        code = CODES.get(item[1]) if None not in plain else ""

        def write(iterable: Iterable[Any]) -> bytes:
            values = list(iterable)
            if code and set(map(type, values)) == plain:
                try:
                    return struct.pack(f"<I{len(values)}{code}", len(values), *values)
                except (struct.error, OverflowError):
                    pass  # One by one, the culprit is found.
            out = bytearray(pack_count(len(values)))
            for index, value in enumerate(values):
                out += write_at("[{}]", index, write_item, value)
            return bytes(out)

        return write

    def of_list(self, item: Any, length: int | None) -> Writer:
        write_items = self.items(item)

        def write(value: Any) -> bytes:
            if not is_sequence(value) or length not in (None, len(value)):
                raise Mistyped("a list" if length is None else f"a list of {length}", value)
            return write_items(value)

        return write

    def of_set(self, item: Any) -> Writer:
        write_items = self.items(item)

        def write(value: Any) -> bytes:
            if not isinstance(value, Set) and not is_sequence(value):
                raise Mistyped("a set", value)
            return write_items(value)

        return write

    def of_map(self, key_type: Any, item_type: Any) -> Writer:
        write_key, write_item = self.of(key_type), self.of(item_type)

        def write(value: Any) -> bytes:
            if not isinstance(value, Mapping):
                raise Mistyped("a dict", value)
            pairs = [
                write_at(".keys()[{}]", index, write_key, key) + write_at("[{!r}]", key, write_item, value[key])
                for index, key in enumerate(value)
            ]
            return pack_count(len(pairs)) + b"".join(pairs)

        return write

    def of_tuple(self, items: list[Any]) -> Writer:
        writers = [self.of(item) for item in items]

        def write(value: Any) -> bytes:
            if not is_sequence(value) or len(value) != len(writers):
                raise Mistyped(f"a tuple of {len(writers)}", value)
            return b"".join([write_at("[{}]", index, writers[index], item) for index, item in enumerate(value)])

        return write

    def of_option(self, inner: Any) -> Writer:
        write = self.of(inner)
        return lambda value: b"\0" if value is None else b"\1" + write(value)

    def of_named(self, index: int) -> Writer:
        def write(value: Any) -> bytes:
            place = (index, id(value))
            if place in self.around:
                raise Mistyped("a value that does not contain itself", value)
            if len(self.around) > MAX_DEPTH:
                raise Mistyped(f"nested at most {MAX_DEPTH} deep", value)
            self.around.add(place)
            try:
                return write_body(value)
            finally:
                self.around.remove(place)

        if index not in self.made:
            self.made[index] = write
            _, is_enum, forms, _ = self.definitions[index]
            write_body = self.enum(forms) if is_enum else self.data(forms[0])
        return self.made[index]

    def data(self, form: Any) -> Writer:
        """The fields of a struct or a variant."""
        name, class_name, named, fields = form
        if not named:
            write_all = self.of_tuple([ty for _, _, ty in fields])
            write_bare = self.of(fields[0][2]) if len(fields) == 1 else write_all
            own = (name, class_name)
            return lambda value: write_all(values_of(value)) if type(value).__name__ in own else write_bare(value)
        writers = [(key, attribute, self.of(ty)) for key, attribute, ty in fields]

        def write(value: Any) -> bytes:
            found = [(key, write_one, field_of(value, key, attribute)) for key, attribute, write_one in writers]
            if found and all(item is MISSING for _, _, item in found):
                raise Mistyped(f"a dict or an object with {', '.join(key for key, _, _ in found)}", value)
            return b"".join([write_at(".{}", key, write_one, item) for key, write_one, item in found])

        return write

    def enum(self, forms: list[Any]) -> Writer:
        variants = {
            form[0]: (pack_count(index), self.data(form) if form[3] else None) for index, form in enumerate(forms)
        }
        by_class = {**variants, **{form[1]: variants[form[0]] for form in forms}}
        by_member = {loosely(name): variant for name, variant in variants.items()}

        def write(value: Any) -> bytes:
            data = MISSING
            if hasattr(type(value), "__members__"):
                variant = variants.get(value.name) or by_member.get(loosely(value.name or ""))
                variant = variant or (variants.get(value.value) if isinstance(value.value, str) else None)
            elif isinstance(value, str):
                variant = variants.get(value)
            elif isinstance(value, dict) and len(value) == 1:
                ((name, data),) = dict.items(value)
                variant = variants.get(name)
            else:
                variant, data = by_class.get(type(value).__name__), value
            if variant is None:
                raise Mistyped(f"one of the variants {', '.join(variants)}", value)
            tag, write_data = variant
            if write_data is None and isinstance(value, dict):
                raise Mistyped("a variant without data", value)
            if write_data is not None and data is MISSING:
                raise Mistyped("a variant with its data", value)
            return tag if write_data is None else tag + write_data(data)

        return write
