"""Draws the atrium's textures, overlay and models into ../assets.

Run `python3 crates/atrium/art/make.py`. It needs only the standard library, and gives the same
pictures every time. Lengths are in metres, +Y is up, and north is -Z.
"""

from __future__ import annotations

import json
import struct
import zlib
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from itertools import pairwise, product
from math import cos, dist, exp, floor, hypot, pi, radians, sin, sqrt, tau
from pathlib import Path
from random import Random
from typing import Any

ASSETS = Path(__file__).resolve().parent.parent / "assets"

Vec = tuple[float, ...]
Json = dict[str, Any]

WHITE: Vec = (1.0, 1.0, 1.0)


# Arithmetic


def rgb(code: int) -> Vec:
    return tuple(byte / 255 for byte in code.to_bytes(3, "big"))


def linear(code: int) -> Vec:
    return tuple(((c + 0.055) / 1.055) ** 2.4 if c > 0.04045 else c / 12.92 for c in rgb(code))


def scale(a: Vec, factor: float) -> Vec:
    return tuple(c * factor for c in a)


def add(a: Vec, b: Vec, times: float = 1.0) -> Vec:
    return tuple(c + d * times for c, d in zip(a, b))


def mix(a: Vec, b: Vec, share: float) -> Vec:
    return add(scale(a, 1 - share), b, share)


def unit(a: Vec) -> Vec:
    return scale(a, 1 / hypot(*a))


def cross(a: Vec, b: Vec) -> Vec:
    return (a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0])


def ramp(low: float, high: float, value: float) -> float:
    """Rises smoothly from 0 at `low` to 1 at `high`."""
    t = min(max((value - low) / (high - low), 0.0), 1.0)
    return t * t * (3 - 2 * t)


def gradient(stops: Sequence[tuple[float, int]], at: float) -> Vec:
    (low, a), (high, b) = next(pair for pair in pairwise(stops) if at <= pair[1][0])
    return mix(rgb(a), rgb(b), (at - low) / (high - low))


@cache
def chance(x: int, y: int) -> float:
    """A number from 0 to 1 that belongs to this cell of a grid."""
    return Random(x * 7919 + y * 104729).random()


def noise(u: float, v: float, across: int, down: int, octaves: int = 3) -> float:
    """Clouds from 0 to 1, which repeat with each unit of u and of v."""
    x, y = floor(u * across), floor(v * down)
    s, t = ramp(0, 1, u * across - x), ramp(0, 1, v * down - y)
    a, b, c, d = (chance((x + i) % across, (y + j) % down) for j in (0, 1) for i in (0, 1))
    here = (a + (b - a) * s) * (1 - t) + (c + (d - c) * s) * t
    if octaves == 1:
        return here
    return 0.55 * here + 0.45 * noise(u, v, across * 2, down * 2, octaves - 1)


# Textures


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


def write_relief(name: str, side: int, shade: Callable[[float, float], Vec]) -> None:
    """Writes a texture and its normal map. `shade` gives a height in texels, then a colour."""
    rows = sample(side, side, shade)

    def normal(x: int, y: int) -> Vec:
        across = rows[y][x - 1][0] - rows[y][(x + 1) % side][0]
        up = rows[(y + 1) % side][x][0] - rows[y - 1][x][0]
        return mix(unit((across, up, 2.0)), WHITE, 0.5)

    normals = [[normal(x, y) for x in range(side)] for y in range(side)]
    write_png(f"textures/{name}.png", [[texel[1:] for texel in row] for row in rows], 4)
    write_png(f"textures/{name}_normal.png", normals, 8)


def stone(u: float, v: float) -> Vec:
    """Courses of dressed blocks, in grey for a material to tint."""
    course, y = divmod(v * 8, 1)
    block, x = divmod((u * 4 + course / 2) % 4, 1)
    face = ramp(0.0, 0.09, min(2 * x, 2 - 2 * x, y, 1 - y))
    grain = noise(u, v, 16, 16)
    tone = 0.76 + 0.14 * chance(int(block), int(course)) + 0.14 * grain
    return (1.1 * face + 2.2 * grain, tone * (0.78 + 0.22 * face))


def paving(u: float, v: float) -> Vec:
    """Octagons of limestone, with glazed squares between them."""
    (column, x), (row, y) = divmod(u * 3, 1), divmod(v * 3, 1)
    x, y = abs(x - 0.5), abs(y - 0.5)
    corner = (x + y - 0.77) / sqrt(2)
    face = ramp(0.002, 0.022, corner if corner > 0 else min(-corner, 0.5 - x, 0.5 - y))
    grain = noise(u, v, 12, 12)
    slab = mix(rgb(0xF4E4C8), rgb(0xD8B898), 0.6 * chance(int(column), int(row)) + 0.5 * grain)
    return (face + grain, *mix(rgb(0x94806C), rgb(0x1F6470) if corner > 0 else slab, face))


def star(u: float, v: float) -> float:
    """How far outside the nearest of a grid of eight-pointed stars, which touch at their tips."""
    x, y = abs(u % 1 - 0.5), abs(v % 1 - 0.5)
    return min(max(x, y), (x + y) / sqrt(2)) - sqrt(2) / 4


def mosaic(u: float, v: float) -> Vec:
    edge = star(u, v)
    glaze = (
        rgb(0x173C86) if edge > 0 else mix(rgb(0xE8A93C), rgb(0x1C9C9C), ramp(-0.23, -0.21, edge))
    )
    face = ramp(0.018, 0.036, abs(edge))
    return (0.7 * face, *mix(rgb(0xF0E6D2), glaze, face))


def lattice(u: float, v: float) -> Vec:
    return (0.1 + 0.9 * ramp(0.03, 0.06, abs(star(u, v))),)


def water(u: float, v: float) -> Vec:
    ripple = ramp(0.55, 0.9, noise(u, v, 4, 12, 2))
    return mix(rgb(0x0A3C4C), rgb(0x2C6478), ripple)


def firefly(u: float, v: float) -> Vec:
    """A bright speck in a faint halo."""
    out = 2 * hypot(u - 0.5, v - 0.5)
    return (*WHITE, 0.85 * ramp(0.24, 0.08, out) + 0.15 * max(1 - out, 0) ** 2.5)


SUNSET = [
    (0, 0xFFE8A8),
    (0.09, 0xFFB068),
    (0.2, 0xE8837C),
    (0.36, 0x80689C),
    (0.6, 0x38447C),
    (1, 0x202C54),
]
DUSK = [(0, 0xE89888), (0.1, 0xB07498), (0.22, 0x66649C), (0.38, 0x38487C), (1, 0x202C54)]


def sky(u: float, v: float) -> Vec:
    """From the zenith down to the horizon, all the way round from the south through the east."""
    height, from_sun = 1 - v, (u - 0.79 + 0.5) % 1 - 0.5
    west = ramp(0.40, 0.10, abs(from_sun))
    color = mix(gradient(DUSK, height), gradient(SUNSET, height), west)
    if 0.03 < height < 0.5:
        band = ramp(0.03, 0.1, height) * ramp(0.5, 0.25, height)
        cloud = ramp(0.5, 0.75, noise(u, v + 0.12 * sin(u * tau), 14, 30, 4)) * band
        color = mix(color, mix(rgb(0xD47C94), rgb(0xFFC088), west), 0.75 * cloud)
    halo = exp(-hypot(from_sun * 3.8, height - 0.26) * 14)
    color = mix(color, rgb(0xFFF6DC), min(1.6 * halo, 1))
    for peaks, tallest, haze in ((22, 0.085, 0xE8906C), (31, 0.045, 0xA86470)):
        if height < tallest:
            ridge = tallest * (1.3 * noise(u, 0, peaks, 1) - 0.2)
            color = mix(color, rgb(haze), 0.85 * ramp(0.002, -0.002, height - ridge))
    return color


def make_textures() -> None:
    write_relief("stone", 256, stone)
    write_relief("paving", 256, paving)
    write_relief("mosaic", 64, mosaic)
    write_png("textures/water.png", sample(64, 64, water))
    write_png("textures/lattice.png", sample(64, 64, lattice))
    write_png("textures/firefly.png", sample(64, 64, firefly))
    write_png("textures/sky.png", sample(1024, 256, sky))


# The overlay

CREAM, GOLD, INK, TEAL = map(rgb, (0xFFF3DC, 0xFFC46B, 0x1B1830, 0x2FA3A8))


def arc(x: float, y: float, wide: float, tall: float, start: float, end: float) -> list[Vec]:
    """Part of an ellipse, between angles in degrees that turn from +X towards +Y."""
    angles = (radians(start + (end - start) * i / 16) for i in range(17))
    return [(x + wide * cos(angle), y + tall * sin(angle)) for angle in angles]


# Each letter's pen strokes, 10 units tall with +Y down.
BOWL: list[Vec] = [(0, 10), (0, 0), *arc(3, 2.7, 2.7, 2.7, -90, 90), (0, 5.4)]
LETTERS: dict[str, list[list[Vec]]] = {
    "A": [[(0, 10), (4, 0), (8, 10)], [(1.3, 7), (6.7, 7)]],
    "B": [
        [
            (0, 4.6),
            *arc(3.3, 7.3, 2.7, 2.7, -90, 90),
            (0, 10),
            (0, 0),
            *arc(3, 2.3, 2.3, 2.3, -90, 90),
        ]
    ],
    "C": [arc(5, 5, 5, 5, 48, 312)],
    "D": [[(0, 10), (0, 0), *arc(2.8, 5, 4.8, 5, -90, 90), (0, 10)]],
    "E": [[(5.5, 0), (0, 0), (0, 10), (5.5, 10)], [(0, 4.9), (4.8, 4.9)]],
    "G": [[(5.6, 5.4), *arc(5, 5, 5, 5, 5, 312)]],
    "I": [[(0, 0), (0, 10)]],
    "K": [[(0, 0), (0, 10)], [(5.8, 0), (0.3, 5), (6.2, 10)]],
    "L": [[(0, 0), (0, 10), (5.2, 10)]],
    "M": [[(0, 10), (0.6, 0), (4.8, 9), (9, 0), (9.6, 10)]],
    "N": [[(0, 10), (0, 0), (7.4, 10), (7.4, 0)]],
    "O": [arc(5, 5, 5, 5, 0, 180), arc(5, 5, 5, 5, 180, 360)],
    "Q": [arc(5, 5, 5, 5, 0, 180), arc(5, 5, 5, 5, 180, 360), [(6, 6.6), (9.8, 10.6)]],
    "R": [BOWL, [(2.8, 5.4), (6.2, 10)]],
    "S": [arc(3, 2.4, 2.7, 2.4, -30, -270) + arc(3, 7.4, 3, 2.6, -90, 155)],
    "T": [[(0, 0), (7, 0)], [(3.5, 0), (3.5, 10)]],
    "U": [[(0, 0), *arc(3.6, 6.4, 3.6, 3.6, 180, 0), (7.2, 0)]],
    "W": [[(0, 0), (3, 10), (6, 0.6), (9, 10), (12, 0)]],
}
KERNING = {"AT": 2.4, "WA": 1.8, "TA": 1.2}


def lettering(text: str, size: float, gap: float) -> tuple[list[list[Vec]], float]:
    """The strokes of a word whose top left is at the origin, and its width."""
    strokes: list[list[Vec]] = []
    left = 0.0
    for before, letter in pairwise(" " + text):
        left -= KERNING.get(before + letter, 0) * size / 10
        new = [[add((left, 0), at, size / 10) for at in stroke] for stroke in LETTERS[letter]]
        strokes += new
        left = max(x for stroke in new for x, _ in stroke) + gap
    return strokes, left - gap


class Picture:
    """Smooth-edged shapes on a transparent ground, measured in pixels."""

    def __init__(self, width: int, height: int) -> None:
        self.rows: list[list[Vec]] = [[(0, 0, 0, 0)] * width for _ in range(height)]

    def fill(self, outside: Callable[[Vec], float], color: Vec, alpha: float = 1) -> None:
        """Paints where the distance `outside` a shape is negative."""
        for y, row in enumerate(self.rows):
            for x, under in enumerate(row):
                cover = alpha * ramp(0.7, -0.7, outside((x + 0.5, y + 0.5)))
                if cover > 0:
                    total = cover + under[3] * (1 - cover)
                    row[x] = (*mix(under[:3], color, cover / total), total)

    def box(self, at: Vec, size: Vec, radius: float, color: Vec, alpha: float = 1) -> None:
        def outside(point: Vec) -> float:
            x, y = (abs(p - a - s / 2) - s / 2 + radius for p, a, s in zip(point, at, size))
            return hypot(max(x, 0), max(y, 0)) + min(max(x, y), 0) - radius

        self.fill(outside, color, alpha)

    def pen(self, strokes: Iterable[Sequence[Vec]], at: Vec, width: float, color: Vec) -> None:
        near: dict[Vec, float] = {}
        reach = range(-int(width) - 1, int(width) + 2)
        for a, b in (pair for stroke in strokes for pair in pairwise(stroke)):
            steps = int(dist(a, b) * 4) + 1
            for step, i, j in product(range(steps + 1), reach, reach):
                nib = add(at, mix(a, b, step / steps))
                pixel = (floor(nib[0]) + i + 0.5, floor(nib[1]) + j + 0.5)
                near[pixel] = min(near.get(pixel, 99), dist(pixel, nib))
        self.fill(lambda pixel: near.get(pixel, 99) - width / 2, color)

    def save(self, name: str) -> None:
        write_png(f"overlay/{name}.png", self.rows)


def make_overlay() -> None:
    title = Picture(232, 60)
    title.pen(lettering("GREENROOM", 9, 7)[0], (3.5, 3.5), 1.5, GOLD)
    title.pen(lettering("ATRIUM", 30, 13)[0], (3, 25), 2.6, CREAM)
    title.save("title")

    keys, left = Picture(490, 36), 9.0
    keys.box((0, 0), (490, 36), 9, INK, 0.62)
    hints = {"W A S D": "WALK", "DRAG": "LOOK", "TAB": "RENDERER", "ESC": "QUIT"}
    for caps, does in hints.items():
        for cap in caps.split():
            strokes, width = lettering(cap, 8, 2.8)
            side = max(round(width) + 12, 20)
            keys.box((left, 9), (side, 20), 4, mix(CREAM, INK, 0.45))
            keys.box((left, 7), (side, 19), 4, CREAM)
            keys.pen(strokes, (left + (side - width) / 2, 12.5), 1.4, INK)
            left += side + 3
        strokes, width = lettering(does, 8, 3.2)
        keys.pen(strokes, (left + 5.5, 13.5), 1.25, CREAM)
        left += round(width) + 23
    keys.save("keys")

    # Four pixels to a metre, with the middle of the pool in the middle.
    plan = Picture(80, 104)
    plan.box((0, 0), (80, 104), 9, INK, 0.62)
    plan.box((28, 28), (24, 48), 2, TEAL)
    plan.box((37, 53), (6, 6), 3, GOLD)
    for x, y in product(range(6), range(8)):
        if x in (0, 5) or y in (0, 7):
            plan.box((8 + 12 * x, 8 + 12 * y), (4, 4), 2, CREAM)
    plan.save("map")

    marker = Picture(16, 16)
    marker.pen(
        [[(8, 3), (4.5, 12), (8, 9.5), (11.5, 12), (8, 3), (8, 9)]], (0, 0), 2.4, rgb(0xFF8A70)
    )
    marker.save("marker")


# Shapes

# Each material's glTF description, less its textures; their name; and the metres that they cover.
MATERIALS: dict[str, tuple[Json, str, float]] = {}


def material(
    name: str,
    color: int,
    rough: float,
    metal: float = 0,
    texture: str = "",
    span: float = 1,
    glow: float = 0,
) -> str:
    pbr = {
        "baseColorFactor": [*linear(color), 1],
        "roughnessFactor": rough,
        "metallicFactor": metal,
    }
    entry: Json = {"name": name, "pbrMetallicRoughness": pbr, "doubleSided": name == "leaf"}
    if glow:
        pbr["baseColorFactor"] = [0.02, 0.01, 0.01, 1]
        entry["emissiveFactor"] = linear(color)
        entry["extensions"] = {"KHR_materials_emissive_strength": {"emissiveStrength": glow}}
    MATERIALS[name] = (entry, texture, span)
    return name


STONE = material("stone", 0xF2D8B4, 0.85, texture="stone", span=3)
BRICK = material("brick", 0xA87460, 0.9, texture="stone", span=1.5)
MOSAIC = material("mosaic", 0xFFFFFF, 0.3, texture="mosaic", span=0.5)
WINDOW = material("window", 0xFF9C40, 1, texture="lattice", span=0.3, glow=1.5)
MARBLE = material("marble", 0xF0E4D4, 0.4)
CLAY = material("clay", 0xB06A50, 0.75)
GLAZE = material("glaze", 0x1C9AA4, 0.3, metal=0.25)
WOOD = material("wood", 0x6A4630, 0.8)
LEAF = material("leaf", 0x5C8C3C, 0.55)
BRASS = material("brass", 0xFFD478, 0.36, metal=0.95)
COPPER = material("copper", 0xFFB088, 0.45, metal=0.9)
FLAME = material("flame", 0xFFA634, 1, glow=7)

# A position, a normal, a texture coordinate and a colour.
Vertex = tuple[Vec, Vec, Vec, Vec]


class Shape:
    """A mesh in the making: triangles, by material."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.parts: dict[str, list[Vertex]] = {}

    def polygon(self, paint: str, corners: Sequence[Vertex]) -> None:
        for b, c in pairwise(corners[1:]):
            self.parts.setdefault(paint, []).extend((corners[0], b, c))

    def face(self, paint: str, points: Sequence[Vec], color: Vec = WHITE) -> None:
        """A flat polygon, counter-clockwise, with its texture projected along the nearest axis."""
        normal = unit(cross(add(points[1], points[0], -1), add(points[2], points[0], -1)))
        axis = max(range(3), key=lambda i: abs(normal[i]))
        u, v = ((2, 1), (0, 2), (0, 1))[axis]
        self.polygon(paint, [(at, normal, (at[u], -at[v]), color) for at in points])

    def prism(self, paint: str, outline: Sequence[Vec], back: float, front: float) -> None:
        """A counter-clockwise outline in X and Y, drawn out along Z."""
        self.face(paint, [(*at, front) for at in outline])
        self.face(paint, [(*at, back) for at in (outline[0], *outline[:0:-1])])
        for a, b in pairwise([*outline, outline[0]]):
            self.face(paint, [(*a, back), (*b, back), (*b, front), (*a, front)])

    def box(
        self,
        paint: str,
        width: float,
        low: float,
        high: float,
        depth: float,
        x: float = 0,
        z: float = 0,
    ) -> None:
        left, right = x - width / 2, x + width / 2
        outline = [(left, low), (right, low), (right, high), (left, high)]
        self.prism(paint, outline, z - depth / 2, z + depth / 2)

    def lathe(self, paint: str, profile: Sequence[Vec], sides: int = 12, ribs: float = 0) -> None:
        """Spins radii and heights, listed upwards, round the Y axis. `ribs` pleats the surface."""
        girth = round(tau * max(radius for radius, _ in profile))

        def vertex(row: int, side: int) -> Vertex:
            (radius, y), angle = profile[row], tau * side / sides
            out, up = add(profile[min(row + 1, len(profile) - 1)], profile[max(row - 1, 0)], -1)
            radius *= 1 - ribs * (side % 2)
            normal = unit((sin(angle) * up, -out, cos(angle) * up))
            color = scale(WHITE, 0.4 if ribs and side % 2 else 1)
            return (
                (sin(angle) * radius, y, cos(angle) * radius),
                normal,
                (girth * side / sides, -y),
                color,
            )

        for row, side in product(range(len(profile) - 1), range(sides)):
            corners = ((0, 0), (0, 1), (1, 1), (1, 0))
            self.polygon(paint, [vertex(row + i, side + j) for i, j in corners])

    def window(self, x: float, low: float, high: float, radius: float, z: float) -> None:
        """A lit, round-headed window in a marble frame, which faces +Z."""
        for paint, grow, lift in ((MARBLE, 0.1, 0.02), (WINDOW, 0, 0.04)):
            wide = radius + grow
            head = arc(x, high - radius, wide, wide, 0, 180)[::2]
            outline = [(x - wide, low - grow), (x + wide, low - grow), *head]
            self.face(paint, [(*at, z + lift) for at in outline])


def column() -> Shape:
    shape = Shape("column")
    shape.box(STONE, 0.56, 0, 0.22, 0.56)
    foot = [(0.25, 0.22), (0.26, 0.28), (0.19, 0.35), (0.175, 0.42), (0.17, 1.2), (0.145, 2.25)]
    shape.lathe(MARBLE, [*foot, (0.19, 2.3), (0.15, 2.35), (0.19, 2.5), (0.28, 2.64)])
    shape.box(STONE, 0.62, 2.64, 2.8, 0.62)
    return shape


def arch() -> Shape:
    """One bay of an arcade, 3 wide and 5 tall, from one column's top to the next."""
    shape = Shape("arch")
    inner, outer = (arc(0, 2.8, radius, radius * 1.08, 180, 0) for radius in (1.22, 1.5))
    for i, ((a, b), (c, d)) in enumerate(zip(pairwise(inner), pairwise(outer))):
        shape.prism(CLAY if min(i, 15 - i) % 2 else MARBLE, [a, b, d, c], -0.27, 0.27)
        spandrel = [c, d, (d[0], 4.5), (c[0], 4.5)]
        shape.face(STONE, [(*at, 0.23) for at in spandrel])
        shape.face(STONE, [(*at, -0.23) for at in reversed(spandrel)])
    shape.box(MOSAIC, 3, 4.5, 4.85, 0.48)
    shape.box(MARBLE, 3, 4.46, 4.52, 0.56)
    shape.box(MARBLE, 3, 4.85, 5, 0.8)
    return shape


def merlons() -> Shape:
    shape = Shape("merlons")
    for x in (-1.125, -0.375, 0.375, 1.125):
        outline = [(x - 0.24, 5), (x + 0.24, 5), (x + 0.24, 5.2), (x, 5.5), (x - 0.24, 5.2)]
        shape.prism(STONE, outline, -0.1, 0.1)
    return shape


def gallery() -> Shape:
    """The covered walk behind one arch."""
    shape = Shape("gallery")
    shape.box(MOSAIC, 3, 0, 1.25, 0.3, z=-3.1)
    shape.box(BRICK, 3, 1.25, 4.9, 0.3, z=-3.15)
    shape.box(WOOD, 3, 4.6, 4.9, 2.8, z=-1.6)
    shape.window(0, 1.6, 3.3, 0.45, -3)
    return shape


def parapet() -> Shape:
    shape = Shape("parapet")
    shape.box(MARBLE, 3, 0.78, 0.88, 0.22)
    shape.box(STONE, 3, 0, 0.14, 0.3)
    for i in range(-3, 4):
        shape.box(MARBLE, 0.09, 0.14, 0.78, 0.09, x=i * 0.36)
    return shape


def kerb() -> Shape:
    shape = Shape("kerb")
    shape.box(MOSAIC, 1.5, 0, 0.12, 0.3)
    shape.box(MARBLE, 1.5, 0.12, 0.18, 0.4)
    return shape


def post() -> Shape:
    """A corner of the pool, on which the game stands a glass globe."""
    shape = Shape("post")
    shape.box(STONE, 0.56, 0, 0.3, 0.56)
    shape.lathe(BRASS, [(0.2, 0.3), (0.18, 0.33), (0.07, 0.36), (0.07, 0.4), (0.15, 0.45)], 16)
    shape.lathe(FLAME, [(0, 0.54), (0.045, 0.59), (0.03, 0.66), (0, 0.74)], 8)
    return shape


def lantern() -> Shape:
    shape = Shape("lantern")
    shape.lathe(FLAME, [(0.08, -0.18), (0.13, 0.1)], 6)
    shape.lathe(BRASS, [(0, -0.3), (0.11, -0.17)], 6)
    shape.lathe(BRASS, [(0, 0.09), (0.18, 0.1), (0.05, 0.26), (0.012, 0.34), (0.012, 1.3)], 6)
    return shape


def tower() -> Shape:
    shape = Shape("tower")
    shape.box(STONE, 7.4, 0, 8.3, 6)
    shape.box(MARBLE, 7.8, 8.3, 8.5, 6.4)
    shape.lathe(STONE, [(2.75, 8.5), (2.75, 9.2)], 24)
    shape.lathe(MOSAIC, [(2.8, 9.2), (2.8, 9.7)], 24)
    shape.lathe(MARBLE, [(2.8, 9.7), (3, 9.8), (2.7, 9.9)], 24)
    return shape


def dome() -> Shape:
    """Of radius 1."""
    shape = Shape("dome")
    swell = arc(0, 0.28, 1.04, 0.95, -17, 68)[::2]
    shape.lathe(GLAZE, [*swell, (0.16, 1.29), (0.03, 1.42)], 40, ribs=0.045)
    shape.lathe(BRASS, [(0.03, 1.4), (0.09, 1.48), (0.02, 1.56), (0.05, 1.62), (0, 1.85)], 8)
    return shape


def turret() -> Shape:
    shape = Shape("turret")
    shape.box(STONE, 2.2, 4.9, 9, 2.2)
    shape.box(MOSAIC, 2.24, 9, 9.5, 2.24)
    shape.box(MARBLE, 2.6, 9.5, 9.66, 2.6)
    shape.window(0, 7.2, 8.5, 0.3, 1.1)
    return shape


def pier() -> Shape:
    """What the western turret stands on, which also closes the gallery's end."""
    shape = Shape("pier")
    shape.box(STONE, 1.9, 0, 4.9, 3.5, z=-0.65)
    return shape


def fronds() -> Shape:
    """The crown of a palm, about 1 in radius."""
    shape, random = Shape("fronds"), Random(4)
    for frond in range(17):
        turn, pitch = frond * 2.4, 1.45 - frond * 0.085
        out, side = (sin(turn), 0.0, cos(turn)), (cos(turn), 0.0, -sin(turn))
        at: Vec = (0, 0, 0)
        color = mix((1, 1, 0.6), (0.4, 0.6, 0.55), random.random())
        for leaf in range(13):
            along = add((0, sin(pitch), 0), out, cos(pitch))
            root, at, pitch = at, add(at, along, 0.088), pitch - 0.105
            length = 0.06 + 0.2 * sin(pi * (leaf / 13) ** 1.2)
            for hand in (-1, 1):
                tip = add(add(at, along, 0.11), add((0, -0.4, 0), side, hand), length)
                shape.face(LEAF, [root, at, tip], color)
    return shape


def trunk() -> Shape:
    shape = Shape("trunk")
    shape.lathe(WOOD, [(0.24, 0), (0.17, 2), (0.13, 9.4), (0.24, 9.8), (0.1, 10.1)], 8)
    return shape


def pot() -> Shape:
    shape = Shape("pot")
    belly = [(0.2, 0), (0.33, 0.18), (0.4, 0.42), (0.36, 0.62), (0.29, 0.7)]
    shape.lathe(GLAZE, [*belly, (0.36, 0.77), (0.3, 0.78), (0, 0.7)], 16)
    return shape


def hoop(name: str, paint: str, radius: float, width: float) -> Shape:
    """A band round the Y axis."""
    shape = Shape(name)
    shape.lathe(paint, arc(radius, 0, 0.05, width / 2, -90, 270)[::4], 40)
    return shape


def pedestal() -> Shape:
    shape = Shape("pedestal")
    steps = [(0.85, 0), (0.85, 0.1), (0.8, 0.14), (0.4, 0.18), (0.24, 0.34), (0.2, 0.55)]
    shape.lathe(MARBLE, [*steps, (0.36, 0.7), (0.38, 0.76), (0, 0.78)], 20)
    shape.lathe(BRASS, [(0.24, 0.77), (0.08, 0.86), (0.06, 1.02)], 12)
    shape.lathe(FLAME, arc(0, 2.2, 0.17, 0.17, -90, 90)[::2], 12)
    return shape


# Models


def rotation(axis: Vec, degrees: float) -> Vec:
    return (*scale(axis, sin(radians(degrees) / 2)), cos(radians(degrees) / 2))


class Model:
    """A binary glTF file in the making. Its textures are the files beside it."""

    def __init__(self) -> None:
        self.lists: dict[str, list[Json]] = {}
        self.buffer = bytearray()
        self.meshes: dict[str, int] = {}

    def push(self, kind: str, entry: Json) -> int:
        self.lists.setdefault(kind, []).append(entry)
        return len(self.lists[kind]) - 1

    def share(self, kind: str, entry: Json) -> int:
        known = self.lists.get(kind, [])
        return known.index(entry) if entry in known else self.push(kind, entry)

    def accessor(self, items: Sequence[Vec], code: str = "f") -> int:
        data = b"".join(struct.pack(f"<{len(item)}{code}", *item) for item in items)
        view = {"buffer": 0, "byteOffset": len(self.buffer), "byteLength": len(data)}
        self.buffer += data + bytes(-len(data) % 4)
        parts = list(zip(*struct.iter_unpack(f"<{len(items[0])}{code}", data)))
        entry = {
            "bufferView": self.push("bufferViews", view),
            "componentType": {"f": 5126, "H": 5123, "B": 5121}[code],
            "type": ("SCALAR", "VEC2", "VEC3", "VEC4")[len(parts) - 1],
            "count": len(items),
            "normalized": code == "B",
            "min": [min(part) for part in parts],
            "max": [max(part) for part in parts],
        }
        return self.push("accessors", entry)

    def texture(self, name: str) -> Json:
        image = self.share("images", {"uri": f"textures/{name}.png"})
        return {"index": self.share("textures", {"source": image})}

    def primitive(self, paint: str, corners: list[Vertex]) -> Json:
        entry, texture, span = MATERIALS[paint]
        entry = json.loads(json.dumps(entry))
        corners = [
            (at, normal, scale(uv, bool(texture) / span), color)
            for at, normal, uv, color in corners
        ]
        places = {vertex: i for i, vertex in enumerate(dict.fromkeys(corners))}
        positions, normals, uvs, colors = zip(*places)
        attributes = {"POSITION": self.accessor(positions), "NORMAL": self.accessor(normals)}
        if set(colors) != {WHITE}:
            as_bytes = [(*(round(c * 255) for c in color), 255) for color in colors]
            attributes["COLOR_0"] = self.accessor(as_bytes, "B")
        if texture:
            attributes["TEXCOORD_0"] = self.accessor(uvs)
            if "emissiveFactor" in entry:
                entry["emissiveTexture"] = self.texture(texture)
            else:
                entry["pbrMetallicRoughness"]["baseColorTexture"] = self.texture(texture)
                entry["normalTexture"] = self.texture(f"{texture}_normal")
        indices = self.accessor([(places[corner],) for corner in corners], "H")
        return {
            "attributes": attributes,
            "indices": indices,
            "material": self.share("materials", entry),
        }

    def place(
        self, make: Shape, at: Vec = (0, 0, 0), turn: float = 0, size: float = 1, **more: Any
    ) -> int:
        """Adds a node. Every node of one shape shares its mesh."""
        if make.name not in self.meshes:
            primitives = [self.primitive(*part) for part in make.parts.items()]
            self.meshes[make.name] = self.push(
                "meshes", {"name": make.name, "primitives": primitives}
            )
        node: Json = {"mesh": self.meshes[make.name], "translation": [round(c, 4) for c in at]}
        if turn:
            node["rotation"] = rotation((0, 1, 0), turn)
        if size != 1:
            node["scale"] = [size] * 3
        return self.push("nodes", node | more)

    def lamp(self, at: Vec, intensity: float, reach: float) -> None:
        light = {"type": "point", "color": linear(0xFFB468), "intensity": intensity, "range": reach}
        extension = {"KHR_lights_punctual": {"light": self.share("lights", light)}}
        self.push("nodes", {"translation": [round(c, 4) for c in at], "extensions": extension})

    def save(self, name: str) -> None:
        children = {child for node in self.lists["nodes"] for child in node.get("children", [])}
        document = {
            "asset": {"version": "2.0"},
            "extensionsUsed": ["KHR_lights_punctual", "KHR_materials_emissive_strength"],
            "extensions": {"KHR_lights_punctual": {"lights": self.lists.pop("lights")}},
            "scene": 0,
            "scenes": [
                {"nodes": [i for i in range(len(self.lists["nodes"])) if i not in children]}
            ],
            "buffers": [{"byteLength": len(self.buffer)}],
            **self.lists,
        }
        text = json.dumps(document, separators=(",", ":")).encode()
        text += b" " * (-len(text) % 4)
        body = struct.pack("<I4s", len(text), b"JSON") + text
        body += struct.pack("<I4s", len(self.buffer), b"BIN\0") + self.buffer
        save(name, struct.pack("<4sII", b"glTF", 2, 12 + len(body)) + body)


def on_side(turn: float, distance: float, along: float, y: float = 0) -> Vec:
    """A place on the north side of a rectangle, once that is turned by so many degrees."""
    c, s = cos(radians(turn)), sin(radians(turn))
    return (along * c - distance * s, y, -along * s - distance * c)


NORTH, WEST, SOUTH, EAST = 0, 90, 180, 270


def make_courtyard() -> None:
    """Arcades round a court of 15 by 21, with a pool of 6 by 12. The west is open to the sun."""
    model = Model()
    shaft, bay, crest, walk, rail, light = (
        column(),
        arch(),
        merlons(),
        gallery(),
        parapet(),
        lantern(),
    )
    edge, corner, crown, stem, urn, cupola = kerb(), post(), fronds(), trunk(), pot(), dome()
    for side, distance, bays in (
        (NORTH, 10.5, 5),
        (WEST, 7.5, 7),
        (SOUTH, 10.5, 5),
        (EAST, 7.5, 7),
    ):
        for along in (3 * (i - bays // 2) for i in range(bays)):
            middle = on_side(side, distance, along)
            model.place(shaft, on_side(side, distance, along - 1.5))
            model.place(bay, middle, side)
            model.place(light, on_side(side, distance, along, 3.1), size=0.9)
            model.place(rail if side == WEST else walk, middle, side)
            if side != WEST:
                model.lamp(on_side(side, distance + 1, along, 3), 4.5, 3.2)
            if side != NORTH:
                model.place(crest, middle, side)
        if side != WEST:
            # The galleries run on behind the corners, to meet one another.
            for end in {NORTH: [1], SOUTH: [-1], EAST: [-1, 1]}[side]:
                model.place(walk, on_side(side, distance, end * 1.5 * (bays + 1)), side)

    # The north side has an upper floor: the same arcade at half the size.
    for x in (1.5 * i - 7.5 for i in range(11)):
        model.place(shaft, (x, 5, -10.5), size=0.5)
        if x < 7.5:
            for piece in (bay, crest, walk, rail):
                model.place(piece, (x + 0.75, 5, -10.5), size=0.5)
    model.place(tower(), (0, 0, -17))
    model.place(cupola, (0, 9.85, -17), size=2.7)
    for x in (-8.4, 8.4):
        model.place(turret(), (x, 0, -11.3))
        model.place(cupola, (x, 9.66, -11.3), size=1.0)
    model.place(pier(), (-8.4, 0, -11.3))

    for side, distance, pieces in ((NORTH, 6, 4), (WEST, 3, 8), (SOUTH, 6, 4), (EAST, 3, 8)):
        for i in range(pieces):
            model.place(edge, on_side(side, distance, 1.5 * (i + 0.5 - pieces / 2)), side)
    for x, z in product((-3.0, 3.0), (-6.0, 6.0)):
        model.place(corner, (x, 0, z))
        model.lamp((x, 0.7, z), 1.2, 1.5)

    pots = [*product((-6.7, 6.7), (-7.5, -1.5, 4.5)), (-1.5, -9.7), (1.5, -9.7)]
    for i, (x, z) in enumerate(pots):
        model.place(urn, (x, 0, z))
        model.place(crown, (x, 0.72, z), turn=70 * i, size=1.35)
    for i, (x, z, size) in enumerate(
        [(12.5, -9, 1.05), (13, -3, 0.85), (-5.5, -18, 1.15), (6.5, -19, 1.3)]
    ):
        model.place(stem, (x, 0, z), size=size)
        model.place(crown, (x, 10 * size, z), turn=50 * i, size=2.7)
    model.save("courtyard.glb")


def make_armillary() -> None:
    """Rings within rings, each of which turns on a pivot in the next."""
    model = Model()
    seconds = model.accessor([(10.0 * i,) for i in range(5)])
    rings = [
        (BRASS, 0.58, 0.14, 50),
        (COPPER, 0.76, 0.16, 60),
        (BRASS, 0.96, 0.24, 65),
        (BRASS, 1.18, 0.2, 20),
    ]
    inner: Json = {}
    animation: Json = {"name": "turn", "channels": [], "samplers": []}
    for i, (paint, radius, width, start) in enumerate(rings):
        axis = (0.0, 0.0, 1.0) if i % 2 else (1.0, 0.0, 0.0)
        turns = [rotation(axis, start + 90 * key) for key in range(5)]
        node = model.place(hoop(f"ring {i}", paint, radius, width), rotation=turns[0], **inner)
        animation["samplers"].append({"input": seconds, "output": model.accessor(turns)})
        animation["channels"].append({"sampler": i, "target": {"node": node, "path": "rotation"}})
        inner = {"children": [node]}
    model.push("nodes", {"translation": (0, 2.2, 0), "rotation": rotation((1, 0, 0), 90), **inner})
    model.push("animations", animation)
    model.place(pedestal())
    model.lamp((0, 2.2, 0), 5, 2.4)
    model.save("armillary.glb")


if __name__ == "__main__":
    make_textures()
    make_overlay()
    make_courtyard()
    make_armillary()
