"""The tileset: walls, floors, and a tile for each object that a room can hold."""

from random import Random

import actors
import props
from pixels import ASSETS, TILE, Picture, grid, pack, strip

COLUMNS = 8

BRICKS = grid("""
    2222222222222222
    4443244444432444
    3333233333332333
    3332233333322333
    2222222222222222
    4444443244444432
    3333333233333332
    3333332233333322
    1111111111111111
""")
FLAMES = strip("""
    ..r... ...r.. ......
    ..or.. ..ro.. ..r.r.
    .royr. ..oyr. .roo..
    .oyyo. .oyyo. .oyyor
    royby. .ybyor .ybyo.
    .obbo. .obbo. .obbo.
""")
SCONCE = grid("011110 .0Wv0. .0Wv0. ..00..")
BANNER = grid("""
    wwwwwwWW
    .rrrrrR.
    .rrryrR.
    .rryyyR.
    .rrryrR.
    .rrryrR.
    .rrRRrR.
    .rR..RR.
""")
NICHE = grid("""
    ..1111..
    .100001.
    10bbbw01
    100b0b01
    10bbbw01
    100bw001
    45555554
""")
MOSS = grid("""
    .Ggg...G..
    GgggG.Ggg.
    GggGG..GG.
    .GG.G..G..
    .G.....G..
    .G........
""")
CRACKS = grid("""
    dddd0ddddddd0ddd
    dWWW0WWWWWW0WWvd
    dWvvv0vvvv0Wvvvd
    dWvvv0Wvv0Wvvvvd
    0Wvvvv000Wvvvv00
    d00vvv0Wv0vv00Wd
    dWW000Wvvv00WWvd
    dWvWW0vvvv0Wvvvd
    dWvvv0Wvvv0vvvvd
    dWvvvv0v000vvvvd
    dWvv0000WWW00vvd
    d000WWW0vvvWW000
    0WWWvvv0Wvvvv0Wd
    dWvvvv0Wvvvvv0vd
    dvvvvv0vvvvvvv0d
    ddddd0dddddddd0d
""")


def slab(height: int, seed: int, joint: str, face: str, lit: str) -> Picture:
    """A stone, lit from its top left."""
    picture = Picture(TILE, TILE).box(0, 0, TILE, height, joint)
    picture.box(0, 0, TILE - 1, height - 1, lit).box(1, 1, TILE - 2, height - 2, face)
    picture.dot(0, 0, joint).dot(TILE - 2, height - 2, joint).dot(0, height - 2, face)
    random = Random(seed)
    for _ in range(height // 5):
        x, y = random.randrange(2, 12), random.randrange(2, height - 2)
        picture.box(x, y, random.randrange(1, 3), 1, random.choice(joint + lit))
    return picture


def top(seed: int) -> Picture:
    return slab(TILE, seed, *"345")


def face(seed: int) -> Picture:
    return slab(8, seed, *"345").box(0, 6, TILE, 1, "5").paste(BRICKS, 0, 7)


def floor(seed: int) -> Picture:
    return slab(TILE, seed, *"def")


def shaded(picture: Picture) -> Picture:
    return picture.box(0, 0, TILE, 2, "1").box(0, 2, TILE, 2, "d")


def standing(body: Picture) -> Picture:
    return Picture(TILE, TILE).paste(actors.pose(body, actors.LEGS[0]), -4, -2)


def make() -> None:
    down, up, right = actors.HERO
    heroes = {"up": up, "right": right, "down": down, "left": right.mirrored()}
    torches = [face(1).paste(SCONCE, 5, 10).paste(flame, 5, 4) for flame in FLAMES]

    def properties(**values: str | int) -> str:
        kinds = {int: ' type="int"', str: ""}
        each = (f'<property name="{k}"{kinds[type(v)]} value="{v}"/>' for k, v in values.items())
        return f"<properties>{''.join(each)}</properties>"

    flicker = "".join(f'<frame tileid="{tile}" duration="130"/>' for tile in (8, 9, 10))
    lit = '<properties><property name="lit" type="bool" value="true"/></properties>'

    # Maps hold the places in this list, so add to its end.
    tiles: list[tuple[str, Picture, str]] = [
        ("wall", top(1), ""),
        ("wall", top(2), ""),
        ("wall", top(3).paste(MOSS, 3, 5), ""),
        ("wall", face(4), ""),
        ("wall", face(5), ""),
        ("wall", face(6).paste(MOSS, 2, 5), ""),
        ("wall", face(7).paste(BANNER, 4, 7), ""),
        ("wall", face(8).paste(NICHE, 4, 8), ""),
        ("wall", torches[0], f"{lit}<animation>{flicker}</animation>"),
        ("wall", torches[1], ""),
        ("wall", torches[2], ""),
        ("floor", floor(1), ""),
        ("floor", floor(2), ""),
        ("floor", floor(3).paste(grid("..G.. G.Gg. .GG.G"), 9, 11), ""),
        ("floor", shaded(floor(4)), ""),
        ("cracked", CRACKS, ""),
        ("pit", props.pit(True), ""),
        ("door", props.door(False), ""),
        ("spikes", props.spikes(props.SPIKE_UP), properties(first=1, last=3)),
        ("wooden", standing(actors.WOODEN[0]), ""),
        ("iron", standing(actors.IRON[0]), ""),
        *(("hero", standing(body), properties(facing=way)) for way, body in heroes.items()),
    ]
    sheet = pack([picture for _, picture, _ in tiles], COLUMNS)
    sheet.save("rooms/tiles.png")
    count = COLUMNS * sheet.height // TILE
    lines = [
        '<?xml version="1.0" encoding="UTF-8"?>',
        f'<tileset version="1.10" name="crypt" tilewidth="{TILE}" tileheight="{TILE}"'
        f' tilecount="{count}" columns="{COLUMNS}">',
        f' <image source="tiles.png" width="{sheet.width}" height="{sheet.height}"/>',
        *(
            f' <tile id="{index}" type="{kind}"' + (f">{more}</tile>" if more else "/>")
            for index, (kind, _, more) in enumerate(tiles)
        ),
        "</tileset>\n",
    ]
    (ASSETS / "rooms/tiles.tsx").write_text("\n".join(lines))
