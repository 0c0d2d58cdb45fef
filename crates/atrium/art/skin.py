"""Smooth, rounded surfaces that bend with a skeleton."""

from collections.abc import Callable, Sequence
from itertools import product
from math import cos, pi, sin, tau

from gltf import Gltf, Json
from vectors import ORIGIN, Vec, X, add, cross, mix, ramp, scale, unit

# What is at a place on a surface: its colour, and how much each joint moves it.
Paint = Callable[[Vec], Vec]
Weights = Callable[[Vec], dict[str, float]]


def plain(color: Vec) -> Paint:
    return lambda _: color


def rigid(joint: str) -> Weights:
    return lambda _: {joint: 1.0}


def chain(axis: int, first: str, *handovers: tuple[float, float, str]) -> Weights:
    """Along an axis, each joint takes over from those before it between two coordinates."""

    def weights(at: Vec) -> dict[str, float]:
        shares = {first: 1.0}
        for start, end, joint in handovers:
            share = ramp(start, end, at[axis])
            shares = {name: rest * (1 - share) for name, rest in shares.items()} | {joint: share}
        return shares

    return weights


def spline(keys: Sequence[Vec], steps: int) -> list[Vec]:
    """A Catmull-Rom curve through the keys."""
    padded, points = [keys[0], *keys, keys[-1]], []
    for a, b, c, d in zip(padded, padded[1:], padded[2:], padded[3:]):
        for t in (step / steps for step in range(steps)):
            bend = mix(
                add(add(b, a, -1), add(c, b, -1), -1), add(add(c, b, -1), add(d, c, -1), -1), t
            )
            points.append(add(mix(b, c, t), bend, t * (1 - t) / 2))
    return [*points, keys[-1]]


class Skin:
    """A mesh in the making, in the skeleton's rest pose."""

    def __init__(self) -> None:
        self.positions: list[Vec] = []
        self.colors: list[Vec] = []
        self.weights: list[dict[str, float]] = []
        self.triangles: list[tuple[int, int, int]] = []

    def surface(self, rings: Sequence[Sequence[Vec]], paint: Paint, weights: Weights) -> None:
        """Joins rings of points, and closes both ends."""
        first, sides = len(self.positions), len(rings[0])
        points = [at for ring in rings for at in ring]
        points += [tuple(sum(c) / sides for c in zip(*rings[end])) for end in (0, -1)]
        self.positions += points
        self.colors += map(paint, points)
        self.weights += map(weights, points)
        for row, side in product(range(len(rings)), range(sides)):
            a, b = (first + row * sides + (side + i) % sides for i in (0, 1))
            if row == 0:
                self.triangles.append((len(self.positions) - 2, b, a))
            if row == len(rings) - 1:
                self.triangles.append((len(self.positions) - 1, a, b))
            else:
                self.triangles += [(a, b, b + sides), (a, b + sides, a + sides)]

    def tube(
        self, keys: Sequence[Vec], paint: Paint, weights: Weights, sides: int = 10, steps: int = 2
    ) -> None:
        """Sweeps an ellipse. Each key is a place, a radius along X, and a radius across that."""
        path, rings = spline(keys, steps), []
        for i, (*middle, wide, deep) in enumerate(path):
            along = unit(add(path[min(i + 1, len(path) - 1)][:3], path[max(i - 1, 0)], -1))
            across = unit(cross(along, X))
            side = cross(across, along)
            angles = (tau * step / sides for step in range(sides))
            out = (add(scale(side, wide * cos(it)), across, deep * sin(it)) for it in angles)
            rings.append([add(tuple(middle), offset) for offset in out])
        self.surface(rings, paint, weights)

    def ball(self, at: Vec, radii: Vec, paint: Paint, weights: Weights, sides: int = 10) -> None:
        rows = sides * 2 // 3
        angles = (pi * (row + 0.35) / (rows - 0.3) for row in range(rows))
        keys = [
            (at[0], at[1] - radii[1] * cos(it), at[2], radii[0] * sin(it), radii[2] * sin(it))
            for it in angles
        ]
        self.tube(keys, paint, weights, sides, steps=1)

    def primitive(self, file: Gltf, joints: Sequence[str]) -> Json:
        normals = [ORIGIN] * len(self.positions)
        for triangle in self.triangles:
            a, b, c = (self.positions[corner] for corner in triangle)
            for corner in triangle:
                normals[corner] = add(normals[corner], cross(add(b, a, -1), add(c, a, -1)))

        indices, shares = [], []
        for weights in self.weights:
            strongest = sorted(weights, key=lambda name: -weights[name])[:4]
            rest = [*(round(weights[name] * 255) for name in strongest[1:]), 0, 0, 0][:3]
            shares.append((255 - sum(rest), *rest))
            used = [joints.index(name) for name, share in zip(strongest, shares[-1]) if share]
            indices.append((*used, 0, 0, 0)[:4])
        attributes = {
            "POSITION": file.accessor(self.positions),
            "NORMAL": file.accessor(list(map(unit, normals))),
            "COLOR_0": file.colors(self.colors),
            "JOINTS_0": file.accessor(indices, "B"),
            "WEIGHTS_0": file.accessor(shares, "B", normalized=True),
        }
        corners = [(corner,) for triangle in self.triangles for corner in triangle]
        return {"attributes": attributes, "indices": file.accessor(corners, "H")}
