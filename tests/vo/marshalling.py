"""Writes OCaml values and compiled files, to feed the reader what no prover would."""

import hashlib
import struct
from dataclasses import dataclass

from coqtool.vo.heap import INTEGER, STRING


@dataclass(eq=False)
class Block:
    tag: int
    fields: list


def marshal(value):
    """A block that occurs twice is written once, as OCaml does."""
    out, numbers, count, stack = bytearray(), {}, 0, [value]
    while stack:
        item = stack.pop()
        if isinstance(item, int):
            if 0 <= item < 64:
                out.append(0x40 + item)
            else:
                code = next(c for c in range(4) if abs(item) < 1 << (8 << c) - 1)
                out += bytes([code]) + item.to_bytes(1 << code, signed=True)
        elif isinstance(item, bytes):
            if len(item) < 32:
                out.append(0x20 + len(item))
            else:
                out += sized({1: 9, 4: 10}, len(item))
            out += item
            count += 1
        elif id(item) in numbers:
            out += sized({1: 4, 2: 5, 4: 6}, count - numbers[id(item)])
        else:
            size = len(item.fields)
            if item.tag < 16 and size < 8:
                out.append(0x80 + item.tag + (size << 4))
            else:
                out += struct.pack(">BI", 8, size << 10 | item.tag)
            if size:
                numbers[id(item)] = count
                count += 1
            stack += reversed(item.fields)
    return with_header(bytes(out))


def sized(codes, number):
    width = next(width for width in codes if number < 1 << 8 * width)
    return bytes([codes[width]]) + number.to_bytes(width)


def with_header(tokens):
    return struct.pack(">IIIII", 0x8495A6BE, len(tokens), 0, 0, 0) + tokens


def segment(content):
    return memoryview(content + hashlib.md5(content).digest())


def same_value(heap, node, value):
    pairs, seen = [(node, value)], set()
    while pairs:
        node, value = pairs.pop()
        if isinstance(value, int):
            assert heap.tag_of(node) == INTEGER and heap.integer(node) == value
        elif isinstance(value, bytes):
            assert heap.tag_of(node) == STRING and heap.raw_string(node) == value
        elif (node, id(value)) not in seen:
            seen.add((node, id(value)))
            pairs += zip(heap.fields(node, len(value.fields), value.tag), value.fields, strict=True)
    return True


def split_file(data):
    """The version and the segments of a compiled file."""
    _, version, position = struct.unpack_from(">4sIQ", data)
    (count,) = struct.unpack_from(">I", data, position)
    segments, position = {}, position + 4
    for _ in range(count):
        (length,) = struct.unpack_from(">I", data, position)
        name, start, size, _ = struct.unpack_from(f">{length}sQQ16s", data, position + 4)
        segments[name] = data[start : start + size]
        position += 4 + length + 32
    return version, segments


def join_file(version, segments):
    """With valid checksums, whatever the segments hold."""
    body, table = b"", struct.pack(">I", len(segments))
    for name, content in segments.items():
        md5 = hashlib.md5(content).digest()
        table += struct.pack(f">I{len(name)}sQQ", len(name), name, 16 + len(body), len(content))
        table, body = table + md5, body + content + md5
    return struct.pack(">4sIQ", b"Coq!", version, 16 + len(body)) + body + table
