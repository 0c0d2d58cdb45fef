"""Rigid meshes, built from faces, boxes and turned profiles."""

from collections.abc import Sequence
from itertools import pairwise, product
from math import cos, sin, tau

from materials import MARBLE, WINDOW, Material
from vectors import WHITE, Vec, add, arc, cross, scale, unit

# A position, a normal, a texture coordinate and a colour.
Vertex = tuple[Vec, Vec, Vec, Vec]


class Shape:
    """A mesh in the making: triangles, by material."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.parts: dict[Material, list[Vertex]] = {}

    def polygon(self, paint: Material, corners: Sequence[Vertex]) -> None:
        for b, c in pairwise(corners[1:]):
            self.parts.setdefault(paint, []).extend((corners[0], b, c))

    def face(self, paint: Material, points: Sequence[Vec], color: Vec = WHITE) -> None:
        """A flat polygon, counter-clockwise, with its texture projected along the nearest axis."""
        normal = unit(cross(add(points[1], points[0], -1), add(points[2], points[0], -1)))
        axis = max(range(3), key=lambda i: abs(normal[i]))
        u, v = ((2, 1), (0, 2), (0, 1))[axis]
        self.polygon(paint, [(at, normal, (at[u], -at[v]), color) for at in points])

    def prism(self, paint: Material, outline: Sequence[Vec], back: float, front: float) -> None:
        """A counter-clockwise outline in X and Y, drawn out along Z."""
        self.face(paint, [(*at, front) for at in outline])
        self.face(paint, [(*at, back) for at in (outline[0], *outline[:0:-1])])
        for a, b in pairwise([*outline, outline[0]]):
            self.face(paint, [(*a, back), (*b, back), (*b, front), (*a, front)])

    def box(
        self,
        paint: Material,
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

    def lathe(
        self, paint: Material, profile: Sequence[Vec], sides: int = 12, ribs: float = 0
    ) -> None:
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
