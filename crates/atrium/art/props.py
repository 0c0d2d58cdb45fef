"""What the game places or moves by itself."""

from itertools import pairwise, product
from math import cos, sin, tau

from gltf import Json
from materials import BRASS, COPPER, FLAME, JEWEL, MARBLE, PLANKS, WOOD, Material
from model import Model
from shape import Shape
from vectors import Vec, X, Z, arc, rotation


def hoop(name: str, paint: Material, radius: float, width: float) -> Shape:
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


def make_armillary() -> None:
    """Rings within rings, each of which turns on a pivot in the next."""
    model = Model()
    rings = [
        (BRASS, 0.58, 0.14, 50),
        (COPPER, 0.76, 0.16, 60),
        (BRASS, 0.96, 0.24, 65),
        (BRASS, 1.18, 0.2, 20),
    ]
    inner: Json = {}
    tracks: dict[tuple[int, str], list[Vec]] = {}
    for i, (paint, radius, width, start) in enumerate(rings):
        turns = [rotation(Z if i % 2 else X, start + 90 * key) for key in range(5)]
        node = model.place(hoop(f"ring {i}", paint, radius, width), rotation=turns[0], **inner)
        tracks[node, "rotation"] = turns
        inner = {"children": [node]}
    model.mark((0, 2.2, 0), rotation=rotation(X, 90), **inner)
    model.animation("turn", 30, tracks)
    model.place(pedestal())
    model.lamp((0, 2.2, 0), 4, 2.4)
    model.save("armillary.glb")


def make_crate() -> None:
    """A cube of 0.9, round the origin."""
    shape, model = Shape("crate"), Model()
    shape.box(PLANKS, 0.84, -0.42, 0.42, 0.84)
    for a, b in product((-0.4, 0.4), repeat=2):
        shape.box(WOOD, 0.1, -0.45, 0.45, 0.1, a, b)
        shape.box(WOOD, 0.7, a - 0.05, a + 0.05, 0.1, z=b)
        shape.box(WOOD, 0.1, a - 0.05, a + 0.05, 0.7, x=b)
    model.place(shape)
    model.save("crate.glb")


def make_gem() -> None:
    """Its one clip turns it and bobs it."""
    shape, model = Shape("gem"), Model()

    def ring(radius: float, y: float) -> list[Vec]:
        return [(radius * sin(tau * i / 7), y, radius * cos(tau * i / 7)) for i in range(8)]

    table, girdle = ring(0.14, 0.18), ring(0.24, 0.06)
    shape.face(JEWEL, table[:-1])
    for (a, b), (c, d) in zip(pairwise(girdle), pairwise(table)):
        shape.face(JEWEL, [a, b, d, c])
        shape.face(JEWEL, [b, a, (0, -0.24, 0)])
    node = model.place(shape)
    turns = [rotation((0, 1, 0), 30 * key) for key in range(13)]
    bobs: list[Vec] = [(0, 0.06 * sin(tau * key / 12), 0) for key in range(13)]
    model.animation("hover", 3, {(node, "rotation"): turns, (node, "translation"): bobs})
    model.lamp((0, 0, 0), 0.9, 1.8, 0x30F0D0)
    model.save("gem.glb")


def make_lantern() -> None:
    """It hangs from the origin, which is where a hand holds it."""
    shape, model = Shape("lantern"), Model()
    shape.lathe(BRASS, [(0, -0.3), (0.062, -0.28), (0.05, -0.26)], 6)
    shape.lathe(FLAME, [(0.045, -0.26), (0.066, -0.14)], 6)
    shape.lathe(BRASS, [(0, -0.145), (0.088, -0.14), (0.025, -0.08), (0.007, -0.06), (0.007, 0)], 6)
    model.place(shape)
    model.lamp((0, -0.2, 0), 0.35, 3)
    model.save("lantern.glb")


def make() -> None:
    make_armillary()
    make_crate()
    make_gem()
    make_lantern()
