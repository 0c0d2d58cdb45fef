"""All that moves or can be touched: miners, beetles, bats and props."""

from pixels import TILE, Clip, Picture, grid, save_sheet, strip

HEAD = grid("""
    ..yyyyy...
    .yyyyyyyb.
    .yyyyyyy7.
    oooooooooo
    .vvsss0s..
    .vsssssss.
    ..ssvvvv..
""")
BODY, BODY_REACHING, BODY_FLAILING = strip("""
    ..bTbbTb.. ..bTbbTbbs sbbTbbTbbs
    .bbTttTb.. ..bTttTbbs ...TttT...
    .sTttttTs. ..TttttT.. ..TttttT..
    ..TttttT.. ..TttttT.. ..TttttT..
""")
STAND, STRIDE, PASS, TUCK = strip("""
    ..Tt..Tt.. ..Tt..Ttt. ...TttT... .vTt..Ttv.
    ..Tt..Tt.. .vT....Ttv ..vvTt.... .v.....vv.
    ..vvv.vvv. .vv.....v. ....vvv... ..........
""")
SHELL = grid("""
    ...455554.....
    .445666554..b.
    .456655554..b.
    4455555543.bb.
    4445554443333.
    44444444332y3.
    .333333332223.
""")
LEGS = strip("""
    ..2..2..2.... ...2..2..2...
    .2..2....2... ...2...2.2...
""")
BAT_UP, BAT_DOWN, BAT_ASLEEP = strip("""
    R............R .............. .....2..2.....
    RR...3..3...RR .....3..3..... .....3333.....
    RRR..3333..RRR .....3333..... ....R3333R....
    .RRRRy33yRRRR. ..RRRy33yRRR.. ....RR33RR....
    ..R.R3333R.R.. .RRRR3773RRRR. ....RRRRRR....
    ......33...... RRR.R.33.R.RRR ....R3333R....
    .............. RR..........RR .....3333.....
    .............. R............R .....3..3.....
""")
GEM = grid("..7ttt.. .77ttTT. 7tttttTT .tttTTT. ..ttTT.. ...tT...")
PICK = grid("""
    ......66..
    .......66.
    ........76
    vWWWWWWW76
    ........76
    .......55.
    ......55..
""")
LAMP = grid("""
    WWWWWWW.
    Wv...4..
    W...444.
    W...4x4.
    W...xxx.
    W...4x4.
    W...444.
    W.......
    W.......
    W.......
    W.......
    W.......
    W.......
    Wv......
""")
CART = grid("""
    ...tt..7t.....
    ..t7tTttTTt...
    66666666666665
    .555555555544.
    .565555556544.
    .555555555544.
    ..4444444444..
    ..363....363..
    ..333....333..
""")
SIGN = grid("""
    wwwwwwwwwW
    wvvwvvvvwW
    wwwwwwwwwW
    wvvvvwvvwW
    WWWWWWWWWW
    ....Wv....
    ....Wv....
    ....Wv....
""")


def framed(picture: Picture, top: int | None = None) -> Picture:
    """Outlined in the middle of a tile, and by default standing on its bottom."""
    top = TILE - picture.height if top is None else top
    return Picture(TILE, TILE).paste(picture, (TILE - picture.width) // 2, top).outlined()


def miner(legs: Picture, body: Picture = BODY, nod: int = 0) -> Picture:
    return framed(Picture(10, 14).paste(legs, 0, 11).paste(body, 0, 7).paste(HEAD, 0, nod))


def miner_clips(overalls: str) -> dict[str, Clip]:
    clips: dict[str, Clip] = {
        "idle": [(miner(STAND), 600), (miner(STAND, nod=1), 300)],
        "run": [(miner(STRIDE), 110), (miner(PASS, nod=1), 110)],
        "jump": [(miner(TUCK), 100), (miner(TUCK, BODY_REACHING), 900)],
        "fall": [(miner(STRIDE, BODY_FLAILING), 120), (miner(STAND, BODY_FLAILING), 120)],
        "swing": [(miner(STAND, BODY_REACHING), 80), (miner(STRIDE, BODY_REACHING, 1), 140)],
        "hurt": [(miner(it, BODY_FLAILING).recolored("sb", "r7"), 80) for it in (TUCK, STRIDE)],
    }
    return {
        name: [(picture.recolored("Tt", overalls), time) for picture, time in clip]
        for name, clip in clips.items()
    }


def beetle(step: int, is_angry: bool = False) -> Picture:
    picture = framed(Picture(14, 9).paste(SHELL).paste(LEGS[step], 0, 7))
    return picture.recolored("456", "Rro") if is_angry else picture


def crate() -> Picture:
    picture = Picture(TILE, TILE).box(0, 0, 16, 16, "v").box(1, 1, 14, 14, "w")
    picture.box(3, 3, 10, 10, "v").box(4, 4, 9, 9, "W")
    for along in range(10):
        picture.box(3 + along, 12 - along, 2, 1, "w")
    return picture


PROPS = {
    "gem": framed(GEM, 5),
    "crate": crate(),
    "lantern": framed(LAMP.recolored("x", "2")),
    "lantern_lit": framed(LAMP.recolored("x4", "yo")),
    "cart": framed(CART),
    "sign": framed(SIGN),
    "pick": framed(PICK, 4),
    "chip": framed(grid("EDC DCB"), 7),
    "deck": Picture(TILE, TILE)
    .box(0, 5, 16, 6, "3")
    .box(0, 5, 16, 2, "6")
    .paste(grid("yy..yy..yy..yy.. .yy..yy..yy..yy. ..yy..yy..yy..yy"), 0, 7),
}


def make() -> None:
    save_sheet("miner", miner_clips("Tt"), 6)
    save_sheet("mate", miner_clips("Rr"), 6)
    dazed = beetle(0).recolored("y", "7")
    beetles: dict[str, Clip] = {
        "walk": [(beetle(0), 180), (beetle(1), 180)],
        "alert": [(beetle(0, True), 60), (beetle(0), 60)],
        "charge": [(beetle(0, True), 50), (beetle(1, True), 50)],
        "dazed": [(dazed, 200), (dazed.recolored("456", "567"), 200)],
    }
    save_sheet("beetle", beetles, 8)
    asleep = framed(BAT_ASLEEP, 0)
    bats: dict[str, Clip] = {
        "hang": [(asleep, 1500), (asleep.mirrored().dot(6, 6, "y").dot(9, 6, "y"), 300)],
        "fly": [(framed(BAT_UP, 4), 110), (framed(BAT_DOWN, 4), 110)],
    }
    save_sheet("bat", bats, 4)
    save_sheet("props", {name: [(picture, 100)] for name, picture in PROPS.items()}, 9)
