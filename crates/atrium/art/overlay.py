"""The title, the keys and the count of gems, which lie over the game."""

from collections.abc import Callable, Iterable, Sequence
from itertools import pairwise, product
from math import dist, floor, hypot

from files import write_png
from vectors import Vec, add, arc, mix, ramp, rgb

CREAM, GOLD, INK, TEAL = map(rgb, (0xFFF3DC, 0xFFC46B, 0x1B1830, 0x30D8C8))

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
    "F": [[(5.5, 0), (0, 0), (0, 10)], [(0, 4.9), (4.8, 4.9)]],
    "H": [[(0, 0), (0, 10)], [(7, 0), (7, 10)], [(0, 4.9), (7, 4.9)]],
    "I": [[(0, 0), (0, 10)]],
    "J": [[(4.6, 0), *arc(2.3, 7.6, 2.3, 2.4, 0, 170)]],
    "K": [[(0, 0), (0, 10)], [(5.8, 0), (0.3, 5), (6.2, 10)]],
    "L": [[(0, 0), (0, 10), (5.2, 10)]],
    "M": [[(0, 10), (0.6, 0), (4.8, 9), (9, 0), (9.6, 10)]],
    "N": [[(0, 10), (0, 0), (7.4, 10), (7.4, 0)]],
    "O": [arc(5, 5, 5, 5, 0, 180), arc(5, 5, 5, 5, 180, 360)],
    "P": [BOWL],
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


def make() -> None:
    title = Picture(232, 60)
    title.pen(lettering("GREENROOM", 9, 7)[0], (3.5, 3.5), 1.5, GOLD)
    title.pen(lettering("ATRIUM", 30, 13)[0], (3, 25), 2.6, CREAM)
    title.save("title")

    keys, left = Picture(560, 36), 9.0
    keys.box((0, 0), (560, 36), 9, INK, 0.62)
    hints = {"W A S D": "RUN", "SHIFT": "WALK", "SPACE": "JUMP", "TAB": "RENDERER", "ESC": "QUIT"}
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

    outline: list[Vec] = [(9, 5), (23, 5), (29, 13), (16, 29), (3, 13), (9, 5)]
    facets: list[Vec] = [(3, 13), (29, 13), (21, 13), (16, 29), (11, 13), (16, 5), (21, 13)]
    gem = Picture(32, 32)
    gem.fill(lambda at: max(5 - at[1], abs(at[0] - 16) + 0.8 * abs(at[1] - 13) - 13), TEAL)
    gem.pen([outline, facets], (0, 0), 1.6, CREAM)
    gem.save("gem")
