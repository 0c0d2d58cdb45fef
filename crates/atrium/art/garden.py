"""What stands in the court, and the desert round it."""

from itertools import product
from math import cos, hypot, pi, sin
from random import Random

from materials import BRASS, GLASS, GLAZE, LEAF, MARBLE, MOSAIC, PAVING, SAND, STONE, WATER, WOOD
from shape import Shape, Vertex
from vectors import WHITE, Vec, add, arc, mix, noise, ramp, unit

STEPS, RISER, TREAD = 8, 0.18, 0.35
TERRACE = STEPS * RISER


def square(half: float, deep: float, y: float) -> list[Vec]:
    return [(-half, y, -deep), (-half, y, deep), (half, y, deep), (half, y, -deep)]


def tile() -> Shape:
    """gl1 gives each mesh only the lights that matter most to it, so the floor is many of these."""
    shape = Shape("tile")
    shape.face(PAVING, square(1.5, 1.5, 0))
    return shape


def pool() -> Shape:
    shape = Shape("pool")
    shape.face(MOSAIC, square(3, 2.25, 0.015))
    shape.face(WATER, square(3, 2.25, 0.12))
    for side in (-1, 1):
        shape.box(MARBLE, 6, 0, RISER, 0.4, z=2.25 * side)
        shape.box(MARBLE, 0.4, 0, RISER, 4.1, x=3 * side)
    return shape


def post() -> Shape:
    """A corner of the pool, with a globe of glass."""
    shape = Shape("post")
    shape.box(STONE, 0.56, 0, 0.3, 0.56)
    shape.lathe(BRASS, [(0.2, 0.3), (0.18, 0.33), (0.07, 0.36), (0.07, 0.4), (0.15, 0.45)], 10)
    shape.lathe(GLASS, arc(0, 0.66, 0.26, 0.26, -90, 90)[::2], 16)
    return shape


def fountain() -> Shape:
    shape = Shape("fountain")
    bowl = [
        (0.3, 0.3),
        (0.55, 0.38),
        (0.68, 0.52),
        (0.72, 0.58),
        (0.66, 0.6),
        (0.6, 0.5),
        (0, 0.45),
    ]
    shape.lathe(MARBLE, [(0.45, 0), (0.42, 0.16), (0.24, 0.22), *bowl], 24)
    shape.face(WATER, [(x, 0.56, z) for x, z in arc(0, 0, 0.65, 0.65, 360, 0)[:-1]])
    shape.lathe(BRASS, [(0.14, 0.5), (0.06, 0.62), (0.13, 0.72), (0.04, 0.82), (0, 0.95)], 16)
    return shape


def stairs() -> Shape:
    """They rise to the north, and end at the origin."""
    shape = Shape("stairs")
    for step in range(STEPS):
        top, z = RISER * (step + 1), TREAD * (STEPS - step - 0.5)
        shape.box(MOSAIC, 3, top - RISER, top - 0.05, TREAD, z=z)
        shape.box(MARBLE, 3, top - 0.05, top, TREAD + 0.02, z=z + 0.01)
        for x in (-1.65, 1.65):
            shape.box(STONE, 0.3, 0, top + 0.25, TREAD, x, z)
    return shape


def plinth(width: float, height: float, depth: float) -> Shape:
    shape = Shape(f"plinth {width} by {height}")
    shape.box(STONE, width - 0.08, 0, height - 0.4, depth - 0.08)
    shape.box(MOSAIC, width - 0.06, height - 0.4, height - 0.1, depth - 0.06)
    shape.box(MARBLE, width, height - 0.1, height, depth)
    shape.face(PAVING, square(width / 2 - 0.2, depth / 2 - 0.2, height + 0.01))
    return shape


def fronds() -> Shape:
    """The crown of a palm, about 1 in radius."""
    shape, random = Shape("fronds"), Random(4)
    for frond in range(17):
        turn, pitch = frond * 2.4, 1.45 - frond * 0.085
        out, side = (sin(turn), 0.0, cos(turn)), (cos(turn), 0.0, -sin(turn))
        at: Vec = (0, 0, 0)
        color = mix((1, 1, 0.6), (0.4, 0.6, 0.55), random.random())
        for leaf in range(10):
            along = add((0, sin(pitch), 0), out, cos(pitch))
            root, at, pitch = at, add(at, along, 0.114), pitch - 0.136
            length = 0.06 + 0.2 * sin(pi * (leaf / 10) ** 1.2)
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


def dunes() -> Shape:
    """Level under the palace, and rising into the haze."""

    def height(x: float, z: float) -> float:
        return 26 * ramp(25, 170, hypot(x, z)) * noise(x / 360, z / 360, 8, 8, 2) ** 2

    def vertex(x: float, z: float) -> Vertex:
        slope = (height(x - 4, z) - height(x + 4, z), 8, height(x, z - 4) - height(x, z + 4))
        return ((x, height(x, z), z), unit(slope), (0, 0), WHITE)

    shape = Shape("dunes")
    for x, z in product(range(-168, 24, 12), range(-156, 156, 12)):
        corners = ((0, 0), (0, 12), (12, 12), (12, 0))
        shape.polygon(SAND, [vertex(x + i, z + j) for i, j in corners])
    return shape
