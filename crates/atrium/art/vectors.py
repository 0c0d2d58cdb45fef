"""Arithmetic on tuples, which stand for places, colours and rotations."""

from collections.abc import Sequence
from functools import cache
from itertools import pairwise
from math import cos, floor, hypot, radians, sin
from random import Random

Vec = tuple[float, ...]

WHITE: Vec = (1.0, 1.0, 1.0)
ORIGIN: Vec = (0.0, 0.0, 0.0)
X: Vec = (1.0, 0.0, 0.0)
Y: Vec = (0.0, 1.0, 0.0)
Z: Vec = (0.0, 0.0, 1.0)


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


def dot(a: Vec, b: Vec) -> float:
    return sum(c * d for c, d in zip(a, b))


def rotation(axis: Vec, degrees: float) -> Vec:
    return (*scale(axis, sin(radians(degrees) / 2)), cos(radians(degrees) / 2))


def compose(a: Vec, b: Vec) -> Vec:
    """The rotation that is `b` and then `a`."""
    axis = add(add(cross(a, b), a[:3], b[3]), b[:3], a[3])
    return (*axis, a[3] * b[3] - dot(a[:3], b[:3]))


def rotate(turn: Vec, a: Vec) -> Vec:
    return add(a, cross(turn, add(cross(turn, a), a, turn[3])), 2)


def arc(x: float, y: float, wide: float, tall: float, start: float, end: float) -> list[Vec]:
    """Part of an ellipse, between angles in degrees that turn from +X towards +Y."""
    angles = (radians(start + (end - start) * i / 16) for i in range(17))
    return [(x + wide * cos(angle), y + tall * sin(angle)) for angle in angles]


def ramp(low: float, high: float, value: float) -> float:
    """Rises smoothly from 0 at `low` to 1 at `high`."""
    t = min(max((value - low) / (high - low), 0.0), 1.0)
    return t * t * (3 - 2 * t)


def gradient(stops: Sequence[tuple[float, int]], at: float) -> Vec:
    (low, a), (high, b) = next(pair for pair in pairwise(stops) if at <= pair[1][0])
    return mix(linear(a), linear(b), (at - low) / (high - low))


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
