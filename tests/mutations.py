"""Seeded damage to a file: to its bytes, its lines, its numbers and its fields."""

import io
import json
import re
import tomllib
from copy import deepcopy
from functools import reduce
from operator import getitem
from zipfile import ZipFile

DROPPED = object()
ODD_VALUES = [
    *(DROPPED, None, True, False),
    *(0, 1, -1, 255, 2**31, 2**63, 10**30, 0.5, 1e308, float("inf"), float("nan")),
    *("", " ", "x", "-1", "a\nb", "\0", "\ud800", "²", "漢", "9" * 5000),
    *([], [[]], [0], [-1, -1], ["x"], [[[[1]]]], [None], {}, {"x": {"y": 1}}),
]
_ODD_NUMBERS = [b"0", b"-1", b"1.5", b"256", b"99999", b"1e99", b"9" * 20, b"9" * 5000]
_ODD_MARKS = [*(mark.encode() for mark in ' \n\t,;:"#[]{}=/\\-.0²٣é'), b"\0", b"\xff"]


def mutated(name, data, rng):
    """Return a file's bytes, damaged in one way that suits its name."""
    if name.endswith((".xlsx", ".ods")) and rng.random() < 0.9:
        return _in_archive(data, rng)
    if name.endswith((".json", ".jsonl", ".toml")) and rng.random() < 0.8:
        value, dump = parsed(name, data)
        return dump(changed(value, rng.choice([*paths(value)]), rng.choice(ODD_VALUES)))
    return rng.choice([_in_bytes, _in_lines, _in_a_number])(data, rng)


def parsed(name, data):
    """Return the values in a file, and a function that writes such values."""
    if name.endswith(".toml"):
        return tomllib.loads(data.decode()), _toml
    lines = data.splitlines() if name.endswith(".jsonl") else [data]
    return [*map(json.loads, lines)], lambda x: "\n".join(map(json.dumps, x)).encode()


def paths(value):
    """Yield the keys that lead to each field; in a list, to the first and the last."""
    keys = ()
    if isinstance(value, dict):
        keys = value
    elif isinstance(value, list) and value:
        keys = sorted({0, len(value) - 1})
    for key in keys:
        yield (key,)
        yield from ((key, *rest) for rest in paths(value[key]))


def changed(value, path, new):
    """Return a copy of a value, with one field replaced or dropped."""
    value = deepcopy(value)
    holder = reduce(getitem, path[:-1], value)
    holder[path[-1]] = new
    if new is DROPPED:
        del holder[path[-1]]
    return value


def _toml(table):
    def spelled(value):
        if isinstance(value, dict):
            return "{" + ", ".join(settings(value)) + "}"
        if isinstance(value, list):
            return "[" + ", ".join(map(spelled, value)) + "]"
        return repr(value) if isinstance(value, float) else json.dumps(value)

    def settings(table):
        return [f"{key} = {spelled(value)}" for key, value in table.items()]

    return "\n".join(settings(table)).encode()


def _in_bytes(data, rng):
    at = rng.randrange(min(len(data), rng.choice([100, len(data)])))  # Headers matter.
    head, byte, tail = data[:at], data[at], data[at + 1 :]
    flipped, mark = bytes([byte ^ 1 << rng.randrange(8)]), rng.choice(_ODD_MARKS)
    middle = rng.choice([flipped, mark, mark + bytes([byte]), b""])
    return rng.choice([head, tail, *[head + middle + tail] * 6])


def _in_lines(data, rng):
    lines = data.splitlines(keepends=True)
    line = lines.pop(at := rng.randrange(len(lines)))
    at, copies = rng.choice([(at, 0), (at, 2), (rng.randint(0, len(lines)), 1)])
    return b"".join([*lines[:at], *[line] * copies, *lines[at:]])


def _in_a_number(data, rng):
    if not (numbers := [*re.finditer(rb"\d+", data)]):
        return _in_bytes(data, rng)
    start, end = rng.choice(numbers).span()
    return data[:start] + rng.choice(_ODD_NUMBERS) + data[end:]


def _in_archive(data, rng):
    file = io.BytesIO()
    with ZipFile(io.BytesIO(data)) as old, ZipFile(file, "w") as new:
        read = re.compile(r"sheet\d|workbook|styles|Strings|content")
        victim = rng.choice([*filter(read.search, old.namelist())])
        for name in old.namelist():
            part = old.read(name)
            new.writestr(name, mutated(name, part, rng) if name == victim else part)
    return file.getvalue()
