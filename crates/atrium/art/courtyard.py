"""The level: what is seen, what is solid, and where things begin.

The court is 15 by 21. Galleries run round three sides, and the west is open to the sun.
"""

from itertools import product
from math import cos, radians, sin

import buildings
import garden
from garden import RISER, STEPS, TERRACE, TREAD
from materials import CLAY, STONE
from model import Model
from shape import Shape
from vectors import Vec

NORTH, WEST, SOUTH, EAST = 0, 90, 180, 270
POOL_Z, STAIRS_Z = 0.75, -6.0
# The first is the terrace. Each has its x and z, and its width, height and depth.
PLINTHS = [
    (0, -8, 6, TERRACE, 4),
    (5, -7.6, 1.4, 1.9, 1.4),
    (5.2, -4.8, 1.4, 2.4, 1.4),
    (-5.2, 0, 1.4, 1.8, 1.4),
]
MARKERS: dict[str, list[Vec]] = {
    "gem": [(1.7, 0.75, 1.4), (0, 2.1, -6.5), (5.2, 3.05, -4.8), (-5.2, 2.45, 0), (9, 0.7, 3)],
    "crate": [
        (-5.2, 0.45, 3.4),
        (7.2, 0.45, 2.5),
        (7.3, 0.45, 3.5),
        (7.25, 1.35, 3),
        (4.6, 0.45, 5.3),
    ],
}


def on_side(turn: float, distance: float, along: float, y: float = 0) -> Vec:
    """A place on the north side of a rectangle, once that is turned by so many degrees."""
    c, s = cos(radians(turn)), sin(radians(turn))
    return (along * c - distance * s, y, -along * s - distance * c)


class Courtyard:
    """Two models. The second has only boxes, which are quick to collide with and never snag."""

    def __init__(self) -> None:
        self.seen = Model()
        # The camera keeps out of the walls. It passes the posts, which would only jolt it.
        self.walls, self.posts = Shape("walls"), Shape("posts")

    def block(self, at: Vec, width: float, height: float, depth: float) -> None:
        shape = self.posts if max(width, depth) < 1 else self.walls
        shape.box(CLAY, width, at[1], at[1] + height, depth, at[0], at[2])

    def add_arcades(self) -> None:
        place = self.seen.place
        sides = ((NORTH, 10.5, 5), (WEST, 7.5, 7), (SOUTH, 10.5, 5), (EAST, 7.5, 7))
        for side, distance, bays in sides:
            for bay in range(bays):
                along = 3 * (bay - bays // 2)
                middle, foot = (on_side(side, distance, along - back) for back in (0, 1.5))
                place(buildings.column(), foot)
                self.block(foot, 0.44, 3.6, 0.44)
                place(buildings.arch(), middle, side)
                place(buildings.parapet() if side == WEST else buildings.gallery(), middle, side)
                if side != WEST and bay in (1, 3):
                    place(buildings.lantern(), on_side(side, distance + 1.2, along, 3.4))
                    self.seen.lamp(on_side(side, distance + 1.2, along, 3), 7, 4.5)
                if side != NORTH:
                    place(buildings.merlons(), middle, side)
            # The galleries run on behind the corners, to meet one another.
            for end in {NORTH: [1], SOUTH: [-1], EAST: [-1, 1], WEST: []}[side]:
                place(buildings.gallery(), on_side(side, distance, end * 1.5 * (bays + 1)), side)

        # The game's spot light shines from just below this one.
        place(buildings.lantern(), (9.6, 4.25, 6.5), size=0.9)

        for at in product(range(-6, 12, 3), [0], range(-12, 15, 3)):
            place(garden.tile(), at)
        self.block((1.5, -1, 0), 20, 1, 29)
        for x in (-7.85, 10.95):
            self.block((x, 0, 0), 1, 9, 29)
        for z in (-1, 1):
            self.block((1.5, 0, 13.95 * z), 20, 9, 1)
            self.block((1.5, 3.6, 12 * z), 20, 5, 3.6)
        self.block((9, 3.6, 0), 3.6, 2, 29)

    def add_skyline(self) -> None:
        place = self.seen.place
        # The north side has an upper floor: the same arcade at half the size.
        for x in (1.5 * i - 7.5 for i in range(11)):
            place(buildings.column(), (x, 5, -10.5), size=0.5)
            if x < 7.5:
                for piece in (buildings.arch, buildings.merlons, buildings.gallery):
                    place(piece(), (x + 0.75, 5, -10.5), size=0.5)
        place(buildings.tower(), (0, 0, -17))
        place(buildings.dome(), (0, 9.85, -17), size=2.7)
        for x in (-8.4, 8.4):
            place(buildings.turret(), (x, 0, -11.3))
            place(buildings.dome(), (x, 9.66, -11.3))
        for z in (-11.3, 12.6):
            place(buildings.pier(), (-8.4, 0, z))

        footing = Shape("footing")
        footing.box(STONE, 24, -7, -0.02, 36, 4.1, -3)
        place(footing)
        place(garden.dunes(), (0, -7, 0))
        near = [(12.5, 0, -9, 1.05), (13, 0, -3, 0.85), (-5.5, 0, -18, 1.15), (6.5, 0, -19, 1.3)]
        far = [(-24, -7, -14, 0.9), (-38, -7, 5, 1.1), (-43, -7, -26, 1.2), (-60, -7, -8, 1.1)]
        for i, (x, y, z, size) in enumerate(near + far):
            place(garden.trunk(), (x, y, z), size=size)
            place(garden.fronds(), (x, y + 10 * size, z), turn=50 * i, size=2.7)

    def add_garden(self) -> None:
        place = self.seen.place
        place(garden.pool(), (0, 0, POOL_Z))
        place(garden.fountain(), (0, 0, POOL_Z))
        self.block((0, 0, POOL_Z), 1.1, 0.6, 1.1)
        for side in (-1, 1):
            self.block((0, 0, POOL_Z + 2.25 * side), 6, RISER, 0.4)
            self.block((3 * side, 0, POOL_Z), 0.4, RISER, 4.1)
        for x, z in product((-3.0, 3.0), (POOL_Z - 2.25, POOL_Z + 2.25)):
            place(garden.post(), (x, 0, z))
            self.block((x, 0, z), 0.5, 0.9, 0.5)

        place(garden.stairs(), (0, 0, STAIRS_Z))
        for step in range(STEPS):
            top, z = RISER * (step + 1), STAIRS_Z + TREAD * (STEPS - step - 0.5)
            self.block((0, 0, z), 3, top, TREAD)
            for x in (-1.65, 1.65):
                self.block((x, 0, z), 0.3, top + 0.25, TREAD)
        for x, z, *size in PLINTHS:
            place(garden.plinth(*size), (x, 0, z))
            self.block((x, 0, z), *size)
        self.block((0, TERRACE, -8.6), 0.8, 3, 0.8)  # The armillary.

        pots = [(-6.7, -7.5), (-6.7, 7.5), (6.7, -1.5), (6.7, 7.5), (-2.6, -5.3), (2.6, -5.3)]
        for i, (x, z) in enumerate(pots):
            place(garden.pot(), (x, 0, z))
            place(garden.fronds(), (x, 0.72, z), turn=70 * i, size=1.2)
            self.block((x, 0, z), 0.66, 0.78, 0.66)


def make() -> None:
    court, solid = Courtyard(), Model()
    court.add_arcades()
    court.add_skyline()
    court.add_garden()
    for name, places in MARKERS.items():
        for at in places:
            court.seen.mark(at, name=name)
    court.seen.save("courtyard.glb")
    for shape in (court.walls, court.posts):
        solid.place(shape, name=shape.name)
    solid.save("courtyard_solid.glb")
