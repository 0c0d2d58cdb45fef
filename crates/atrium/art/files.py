"""Writes pictures into ../assets."""

import struct
import zlib
from collections.abc import Callable, Sequence
from itertools import groupby
from math import frexp
from pathlib import Path

from vectors import Vec

ASSETS = Path(__file__).resolve().parent.parent / "assets"


def save(name: str, data: bytes) -> None:
    (ASSETS / name).parent.mkdir(parents=True, exist_ok=True)
    (ASSETS / name).write_bytes(data)


def write_png(name: str, rows: Sequence[Sequence[Vec]], step: int = 1) -> None:
    """Writes grey, RGB or RGBA. A coarser `step` between values makes a smaller file."""

    def chunk(body: bytes) -> bytes:
        return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))

    channels, lines = len(rows[0][0]), bytearray()
    for row in rows:
        line = [min(max(round(c * 255 / step) * step, 0), 255) for pixel in row for c in pixel]
        lines += bytes([1, *((c - left) % 256 for c, left in zip(line, [0] * channels + line))])
    kind = {1: 0, 3: 2, 4: 6}[channels]
    header = struct.pack(">IIBBBBB", len(rows[0]), len(rows), 8, kind, 0, 0, 0)
    chunks = (b"IHDR" + header, b"IDAT" + zlib.compress(lines, 9), b"IEND")
    save(name, b"\x89PNG\r\n\x1a\n" + b"".join(map(chunk, chunks)))


def sample(width: int, height: int, shade: Callable[[float, float], Vec]) -> list[list[Vec]]:
    return [
        [shade((x + 0.5) / width, (y + 0.5) / height) for x in range(width)] for y in range(height)
    ]


def write_hdr(name: str, rows: Sequence[Sequence[Vec]]) -> None:
    """Writes linear light as a Radiance picture, with its run-length encoding."""

    def shared_exponent(color: Vec) -> tuple[int, ...]:
        exponent = frexp(max(color))[1]
        return (*(int(c * 256 / 2**exponent) for c in color), exponent + 128)

    def runs(values: Sequence[int]) -> bytes:
        packed, literal = bytearray(), bytearray()

        def flush() -> None:
            for start in range(0, len(literal), 128):
                piece = literal[start : start + 128]
                packed.extend((len(piece), *piece))
            literal.clear()

        for value, same in groupby(values):
            count = len(list(same))
            while count > 2:
                flush()
                packed.extend((128 + min(count, 127), value))
                count -= min(count, 127)
            literal.extend([value] * count)
        flush()
        return bytes(packed)

    width = len(rows[0])
    data = f"#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y {len(rows)} +X {width}\n".encode()
    for row in rows:
        data += struct.pack(">BBH", 2, 2, width)
        data += b"".join(map(runs, zip(*map(shared_exponent, row))))
    save(name, data)
