"""JSON Lines, and JSON documents, whose arrays are streamed an item at a time."""

import codecs
import json
import re
from collections.abc import Iterator
from typing import Any

from pydantic_core import from_json

from sswe.errors import InputError
from sswe.formats.streams import MAX_RECORD_BYTES, TOO_LONG_JSON, Block, Reading, line_blocks

TOO_DEEP = "a record is nested deeper than the limit of 200 levels"  # The limit is from_json's.

# Twitter's account archive is a script that assigns one array.
ASSIGNMENT = r"window\.[\w.]+\s*=\s*"
DOCUMENT_START = re.compile(rf'{ASSIGNMENT}|\[\s*[{{"\]]|[\[{{]\s*$|\{{\s*"\w+"\s*:\s*\[$'.encode())
PLAINLY_JSON = re.compile(rf'{ASSIGNMENT}\[|\[?\s*\{{\s*"[^"]*"\s*:|[\[{{]\s*$'.encode())
BETWEEN_VALUES = re.compile(rf"(?:[\s,;\ufeff]|{ASSIGNMENT})*+")

# Matches whole escapes, so that an escaped backslash is never taken for the start of one.
SURROGATE_ESCAPE = re.compile(
    rb"\\ud[89ab]\w\w\\ud[c-f]\w\w|(\\ud[89a-f]\w\w)|\\\\", flags=re.IGNORECASE
)


def read_json(reading: Reading) -> Iterator[Block]:
    """Goes by the layout, since collectors give either one either suffix."""
    if DOCUMENT_START.match(reading.peek()):
        reading.unit, blocks = "record", _document_blocks(reading)
    else:
        blocks = line_blocks(reading.chunks(), reading.name)
    return (reading.parsed(first, values, _parsed) for first, values in blocks)


def _parsed(value: bytes) -> Any:
    """Allows half an emoji, left where a text was cut, and the BOM of a file joined to another."""
    try:
        return from_json(value, cache_strings="keys")
    except ValueError:
        value = SURROGATE_ESCAPE.sub(lambda found: rb"\ufffd" if found[1] else found[0], value)
    text = value.decode("utf-8-sig")
    try:
        return from_json(text)
    except ValueError as error:
        cause = f"not valid JSON ({str(error).replace('line 1 column', 'column')})"
        raise ValueError(TOO_DEEP if "recursion" in cause else cause) from None


def _document_blocks(reading: Reading) -> Iterator[tuple[int, list[bytes]]]:
    """Splits documents into their values, and top-level arrays into their items."""
    find_end = json.JSONDecoder(strict=False, parse_int=str).raw_decode
    number, line, text, fault, in_array = 1, 1, "", "", False
    for more in codecs.iterdecode(reading.chunks(), "utf-8", "surrogateescape"):
        text += more
        values: list[bytes] = []
        at, fault = 0, ""
        while (at := BETWEEN_VALUES.match(text, at).end()) < len(text):  # type: ignore[union-attr]
            if text[at] == ("]" if in_array else "["):
                in_array = not in_array
                at += 1
                continue
            try:
                _, end = find_end(text, at)
            except json.JSONDecodeError as error:
                # Until the end, this may only mean that the value goes on in the next chunk.
                fault = f"line {line + error.lineno - 1}: not valid JSON ({error.msg})"
                break
            except RecursionError:
                raise InputError(f"{reading.place(number + len(values))}: {TOO_DEEP}.") from None
            values.append(text[at:end].encode(errors="surrogateescape"))
            at = end
        yield number, values
        number += len(values)
        line += text.count("\n", 0, at)
        text = text[at:]
        if len(text) > MAX_RECORD_BYTES:
            raise InputError(f"{reading.name}, {fault}, or else {TOO_LONG_JSON}.")
    if fault or in_array:
        fault = fault or f"line {line}: the array is never closed"
        raise InputError(f"{reading.name}, {fault}; the file is truncated or damaged.")
