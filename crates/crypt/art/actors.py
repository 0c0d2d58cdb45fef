"""The hero and the skeletons. Each sheet has a tag for every action in every direction."""

from pixels import Clip, Picture, grid, save_sheet, strip

# A frame is larger than a tile, with the tile in its middle.
SIZE = 24
DIRECTIONS = {"down": (0, 1), "up": (0, -1), "right": (1, 0), "left": (-1, 0)}

# Each is seen from the front, from behind, and from its right.
HERO = strip("""
    .....rrr.... ....rrr..... ..rrrr......
    ....rrR..... .....rrR.... .rRRrrR.....
    ...677665... ...67rR65... .R.677665...
    ..67766665.. ..677rR665.. ..67766665..
    ..55555555.. ..6666R665.. ..66655555..
    ..6s0ss0s5.. ..66666655.. ..6665ss0s..
    ..6s0ss0s5.. ..56666555.. ..5655ss0s..
    ..5ssssss4.. ..45555544.. ..4554ssss..
    ..TrrrrrRT.. ..TrrrrRRT.. .rrRrrrrR...
    .6ttttttTT5. .6tttrRtTT5. r..tt66tT...
    .sWWWyyWWWs. .sWWWrWWWWs. ...WW5ssy...
    ...tttTTT... ...tttTTT... ...tttTTT...
""")
WOODEN = strip("""
    ............ ............ ............
    ...wbbwww... ...wbbwww... ...wbbwww...
    ..wbbwwwwW.. ..wbbwwwwW.. ..wbbwwwww..
    ..w00ww00W.. ..wwwWwwwW.. ..wwwww00w..
    ..w0rwwr0W.. ..wwwwWwwW.. ..Wwwww0rw..
    ..Wwwv0wWW.. ..WwwwwwWW.. ..WWwwwwwv..
    ...wvwvwv... ...WWWWWW... ....Wwvwvw..
    ....WWWW.... .....vv..... .....WWW....
    .WwwwwwwwwW. .WwwwwwwwwW. ....wwww..b.
    .w.vvwWvv.W. .w.vvwWvv.W. ....WvWwwwb.
    .b.wwwWWW.b. .w.WwwWWW.W. ....wwwW....
    ....vwWv.... ....vwWv.... .....Wv.....
""")
IRON = strip("""
    .6........5. .6........5. ....6.......
    .56.6655.54. .56.6655.54. ...5666555..
    ..56655544.. ..56655544.. ..56555554..
    ..50055004.. ..55555544.. ..55555004..
    ..50t55t04.. ..55454444.. ..455550t4..
    ..45530543.. ..45555443.. ..44555553..
    ...525252... ...444433... ....452525..
    .665.44.554. .665.33.554. ....66544...
    665555554443 665555554443 ...665554...
    54.225422.43 54.225422.43 ...4542254..
    54.555444.43 54.455443.43 ...454544...
    ....2542.... ....2542.... ....3542....
""")
# Standing, and two strides.
LEGS = strip("""
    ...44..44... ...44..44... ...44..44...
    ...WW..WW... ...WW....... .......WW...
""")
PILE = grid("""
    ....5555....
    ...566555...
    ...505505...
    .6.455554.4.
    ..54.44.445.
    45.3454.43.4
""")
FALLEN_HERO = grid("""
    ..rrr.......
    .rR6665.....
    .R677665....
    ..666655rtt.
    .s544444TtTW
    RRRrrRRRTTRW
""")


def pose(body: Picture, legs: Picture, lean: tuple[int, int] = (0, 0)) -> Picture:
    frame = Picture(SIZE, SIZE).paste(legs, 6, 15)
    return frame.paste(body, 6 + lean[0], 3 + lean[1]).outlined()


def clips(views: list[Picture], boots: str, remains: Picture) -> dict[str, Clip]:
    stand, left, right = (legs.recolored("4W", boots) for legs in LEGS)
    heap = Picture(SIZE, SIZE).paste(remains, 6, 12).outlined()
    result: dict[str, Clip] = {}
    for (name, (x, y)), body in zip(DIRECTIONS.items(), [*views, views[2].mirrored()]):
        still, crouch = pose(body, stand), pose(body, stand, (0, 1))
        flash = still.recolored("123456vWwbRrysTt", "7" * 16)
        result[f"idle_{name}"] = [(still, 480), (crouch, 400)]
        result[f"step_{name}"] = [(pose(body, left, (0, -1)), 70), (pose(body, right), 70)]
        lunge, recover = pose(body, left, (2 * x, 2 * y)), pose(body, stand, (x, y))
        result[f"strike_{name}"] = [(lunge, 130), (recover, 90)]
        result[f"fall_{name}"] = [(flash, 110), (pose(body, stand, (-x, 3)), 70), (heap, 100)]
    return result


def make() -> None:
    save_sheet("hero", clips(HERO, "3W", FALLEN_HERO), 9)
    save_sheet("wooden", clips(WOODEN, "Ww", PILE.recolored("6543", "wWvv")), 9)
    save_sheet("iron", clips(IRON, "45", PILE.recolored("6543", "5432")), 9)
