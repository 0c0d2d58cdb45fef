"""The pieces of the arcades and the towers."""

from itertools import pairwise

from materials import BRASS, BRICK, CLAY, FLAME, GLAZE, MARBLE, MOSAIC, STONE, WOOD
from shape import Shape
from vectors import arc


def column() -> Shape:
    shape = Shape("column")
    shape.box(STONE, 0.56, 0, 0.22, 0.56)
    foot = [(0.25, 0.22), (0.26, 0.28), (0.178, 0.38), (0.145, 2.25)]
    shape.lathe(MARBLE, [*foot, (0.17, 2.45), (0.28, 2.64)], 10)
    shape.box(STONE, 0.62, 2.64, 2.8, 0.62)
    return shape


def arch() -> Shape:
    """One bay of an arcade, 3 wide and 5 tall, from one column's top to the next."""
    shape = Shape("arch")
    inner, outer = (arc(0, 2.8, radius, radius * 1.08, 180, 0) for radius in (1.22, 1.5))
    for i, ((a, b), (c, d)) in enumerate(zip(pairwise(inner), pairwise(outer))):
        paint = CLAY if min(i, 15 - i) % 2 else MARBLE
        shape.face(paint, [(*at, 0.24) for at in (a, b, d, c)])
        shape.face(paint, [(*at, -0.24) for at in (c, d, b, a)])
        shape.face(paint, [(*a, -0.24), (*b, -0.24), (*b, 0.24), (*a, 0.24)])
        spandrel = [c, d, (d[0], 4.5), (c[0], 4.5)]
        shape.face(STONE, [(*at, 0.24) for at in spandrel])
        shape.face(STONE, [(*at, -0.24) for at in reversed(spandrel)])
    shape.box(MOSAIC, 3, 4.5, 4.85, 0.5)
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
    """What closes a gallery's western end."""
    shape = Shape("pier")
    shape.box(STONE, 1.9, 0, 4.9, 3.5, z=-0.65)
    return shape
