"""The palette, and pictures whose pixels are its letters."""

from __future__ import annotations

import json
import struct
import zlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import product
from pathlib import Path

ASSETS = Path(__file__).resolve().parent.parent / "assets"
TILE = 16
CLEAR = "."

PALETTE: dict[str, int] = {
    # Stone and steel, from the dark to the light.
    "0": 0x0E0B16, "1": 0x1C1830, "2": 0x2B2745, "3": 0x3F3D60,
    "4": 0x585A7E, "5": 0x7A7F9F, "6": 0xAAB4C8, "7": 0xEEF2F4,
    # Flagstones.
    "d": 0x2E2433, "e": 0x41333F, "f": 0x52424B,
    # Wood and bone.
    "v": 0x5E3620, "W": 0x9A6234, "w": 0xD49A56, "b": 0xF4E3BC,
    # Blood, fire and skin.
    "R": 0x9A2A44, "r": 0xE8484A, "o": 0xF59338, "y": 0xFFD866, "s": 0xF4B990,
    # Cloth and moss.
    "T": 0x23808C, "t": 0x4FD1C0, "G": 0x3B5C4C, "g": 0x6A9A5A,
}


@dataclass
class Picture:
    width: int
    height: int
    pixels: dict[tuple[int, int], str] = field(default_factory=dict)

    def dot(self, x: int, y: int, color: str) -> Picture:
        if color != CLEAR and 0 <= x < self.width and 0 <= y < self.height:
            self.pixels[x, y] = color
        return self

    def box(self, left: int, top: int, width: int, height: int, color: str) -> Picture:
        for x, y in product(range(width), range(height)):
            self.dot(left + x, top + y, color)
        return self

    def paste(self, other: Picture, left: int = 0, top: int = 0) -> Picture:
        for (x, y), color in other.pixels.items():
            self.dot(left + x, top + y, color)
        return self

    def mirrored(self) -> Picture:
        pixels = {(self.width - 1 - x, y): color for (x, y), color in self.pixels.items()}
        return Picture(self.width, self.height, pixels)

    def recolored(self, old: str, new: str) -> Picture:
        swap = dict(zip(old, new))
        pixels = {at: swap.get(color, color) for at, color in self.pixels.items()}
        return Picture(self.width, self.height, pixels)

    def outlined(self, color: str = "0") -> Picture:
        result = Picture(self.width, self.height)
        for (x, y), (dx, dy) in product(self.pixels, [(1, 0), (-1, 0), (0, 1), (0, -1)]):
            result.dot(x + dx, y + dy, color)
        return result.paste(self)

    def save(self, name: str) -> None:
        def rgba(x: int, y: int) -> bytes:
            color = self.pixels.get((x, y))
            return struct.pack(">I", PALETTE[color] << 8 | 0xFF if color else 0)

        write_png(name, self.width, self.height, rgba)


def grid(text: str) -> Picture:
    """A picture from rows of the palette's letters."""
    rows = text.split()
    assert len(set(map(len, rows))) == 1, f"the rows differ in length: {text}"
    picture = Picture(len(rows[0]), len(rows))
    for y, row in enumerate(rows):
        for x, color in enumerate(row):
            picture.dot(x, y, color)
    return picture


def strip(text: str) -> list[Picture]:
    """Pictures that are written side by side, with spaces between them."""
    rows = [line.split() for line in text.strip().splitlines()]
    return [grid(" ".join(column)) for column in zip(*rows, strict=True)]


def dither(x: int, y: int) -> float:
    """A threshold from 0 to 1, in Bayer's pattern."""
    return ([0, 8, 2, 10, 12, 4, 14, 6, 3, 11, 1, 9, 15, 7, 13, 5][y % 4 * 4 + x % 4] + 0.5) / 16


def write_png(name: str, width: int, height: int, rgba: Callable[[int, int], bytes]) -> None:
    def chunk(kind: bytes, data: bytes) -> bytes:
        body = kind + data
        return struct.pack(">I", len(data)) + body + struct.pack(">I", zlib.crc32(body))

    rows = (b"\0" + b"".join(rgba(x, y) for x in range(width)) for y in range(height))
    (ASSETS / name).write_bytes(
        b"\x89PNG\r\n\x1a\n"
        + chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, 6, 0, 0, 0))
        + chunk(b"IDAT", zlib.compress(b"".join(rows), 9))
        + chunk(b"IEND", b"")
    )


def pack(pictures: Sequence[Picture], columns: int) -> Picture:
    """Pictures of one size, in rows."""
    width, height = pictures[0].width, pictures[0].height
    sheet = Picture(width * columns, height * -(-len(pictures) // columns))
    for index, picture in enumerate(pictures):
        sheet.paste(picture, index % columns * width, index // columns * height)
    return sheet


# The frames of an animation, each with its time in milliseconds.
Clip = list[tuple[Picture, int]]


def save_sheet(name: str, clips: dict[str, Clip], columns: int) -> None:
    """Writes NAME.png and NAME.json, as Aseprite exports a sheet with a tag for each clip."""
    frames: list[dict[str, object]] = []
    tags: list[dict[str, object]] = []
    for tag, clip in clips.items():
        if len(clip) > 1:
            last = len(frames) + len(clip) - 1
            tags.append({"name": tag, "from": len(frames), "to": last, "direction": "forward"})
        for step, (picture, duration) in enumerate(clip):
            row, column = divmod(len(frames), columns)
            size = {"w": picture.width, "h": picture.height}
            area = {"x": column * picture.width, "y": row * picture.height, **size}
            label = f"{tag} {step}" if len(clip) > 1 else tag
            frames.append({"filename": label, "frame": area, "duration": duration})

    def lines(items: list[dict[str, object]]) -> str:
        return "[" + ",".join(f"\n  {json.dumps(item)}" for item in items) + "\n]"

    pack([picture for clip in clips.values() for picture, _ in clip], columns).save(f"{name}.png")
    meta = f'{{"image": "{name}.png", "frameTags": {lines(tags)}}}'
    (ASSETS / f"{name}.json").write_text(f'{{"frames": {lines(frames)}, "meta": {meta}}}\n')
