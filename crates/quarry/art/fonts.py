"""Cuts two of Noto's fonts down to what the translations need. It uses fontTools.

    python3 art/fonts.py NotoSansArabic-Regular.ttf NotoSansCJK-Regular.ttc
"""

import sys
from pathlib import Path

from fontTools import subset

ASSETS = Path(__file__).parent.parent / "assets"


def cut(font: str, language: str, name: str) -> None:
    """Latin is left to the built-in font. In a collection, the first face is the Japanese one."""
    text = (ASSETS / "locales" / f"{language}.ftl").read_text(encoding="utf-8")
    codes = ",".join(f"{ord(it):x}" for it in sorted(set(text)) if not it.isascii())
    options = ["--font-number=0", "--no-hinting", "--desubroutinize", "--name-IDs=*"]
    subset.main([font, f"--unicodes=20,{codes}", f"--output-file={ASSETS / 'fonts' / name}", *options])


if __name__ == "__main__":
    arabic, cjk = sys.argv[1:]
    cut(arabic, "ar", "arabic.ttf")
    cut(cjk, "ja", "japanese.otf")
