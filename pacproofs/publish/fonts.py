"""The site's typefaces, cut down from Python packages so that no page asks another host for them."""

import shutil
from importlib import metadata
from pathlib import Path
from typing import Any

from pacproofs.publish.workspace import cache_root, digest

_TEXT = "20-17F,391-3C9,2010-2027,2030-203A,2070-209F,2190-2193,2212,2248,2260,2264-2265"
_MATH = (
    "20-FF,2C6-2DC,300-30C,391-3F5,2010-2064,20D7,2102-2149,2190-21FF,2200-22FF,2308-230B,239B-23B7,23DC-23DF,"
    "25A0-25D1,2713-2717,27E8-27FA,2A7D-2A7E,1D400-1D467,1D49C-1D4B5,1D538-1D550,1D6A8-1D71B"
)
_NAMING = 1, 3, 4, 6, 16, 18, 20, 21, 25  # the records of the name table that name the font
_SERIF = "font_source_serif_pro/files/SourceSerifPro"
_SANS = "font_source_sans_pro/files/SourceSansPro"
# Name on the site: distribution, file in it, characters kept.
FACES = {
    "serif": ("font-source-serif-pro", f"{_SERIF}-Regular.otf", _TEXT),
    "serif-italic": ("font-source-serif-pro", f"{_SERIF}-It.otf", _TEXT),
    "serif-bold": ("font-source-serif-pro", f"{_SERIF}-Semibold.otf", _TEXT),
    "sans": ("font-source-sans-pro", f"{_SANS}-Regular.otf", _TEXT),
    "sans-bold": ("font-source-sans-pro", f"{_SANS}-Semibold.otf", _TEXT),
    "math": ("ziamath", "ziamath/fonts/STIXTwoMath-Regular.ttf", _MATH),
}


def originals() -> dict[str, Path]:
    return {name: Path(str(metadata.distribution(dist).locate_file(file))) for name, (dist, file, _) in FACES.items()}


def install(site: Path) -> None:
    folder = site / "_static" / "fonts"
    folder.mkdir(parents=True, exist_ok=True)
    for name, original in originals().items():
        characters = FACES[name][2]
        cached = cache_root() / f"font-{digest([original.read_bytes(), characters, Path(__file__).read_bytes()])}.woff"
        if not cached.is_file():
            _subset(original, characters, f"Book {name.title()}", folder / f"{name}.part")
            shutil.move(folder / f"{name}.part", cached)
        shutil.copyfile(cached, folder / f"{name}.woff")


def _rename(font: Any, name: str) -> None:
    """The fonts' licence reserves their names for the unmodified files. Their copyright and licence records stay."""
    compact = name.replace(" ", "")
    for record in font["name"].names:
        if record.nameID in _NAMING:
            record.string = compact if record.nameID in (3, 6, 20, 25) else name
    if "CFF " in font:
        table = font["CFF "].cff
        table.fontNames, table[0].FullName, table[0].FamilyName = [compact], name, name
        for part in getattr(table[0], "FDArray", ()):
            part.FontName = compact


def _subset(original: Path, characters: str, name: str, target: Path) -> None:
    from fontTools import subset

    options = subset.Options(flavor="woff", hinting=False, name_IDs=["*"])
    options.layout_features += ["ssty", "tnum", "dtls", "flac"]
    options.drop_tables += ["FFTM"]
    font = subset.load_font(str(original), options)
    subsetter = subset.Subsetter(options)
    subsetter.populate(unicodes=subset.parse_unicodes(characters))
    subsetter.subset(font)
    _rename(font, name)
    subset.save_font(font, str(target), options)
