"""PDFs, by typst. Users' text goes in as JSON data and is never read as markup."""

import json
from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from django.conf import settings

if TYPE_CHECKING:
    import typst

LETTER_TEST = b'#set document(title: "-")\n#set text(font: "Nunito")\n#sys.inputs.letters'
# Latin, to the end of Czech, is in the font that comes with the program.
OURS = frozenset(map(chr, (ord("\n"), *range(0x20, 0x7F), *range(0xA0, 0x17F)))) | set("‘’“”„–…")


def fonts_folder() -> Path:
    """Where an operator can put fonts for other scripts."""
    return Path(settings.DATA_DIR) / "fonts"


def _fonts() -> "typst.Fonts":
    """Looked for again when that folder changes, so that a new font needs no restart."""
    folder = fonts_folder()
    files = (path for path in folder.rglob("*") if path.is_file())
    return _find_fonts(folder, frozenset((path, path.stat().st_size) for path in files))


@lru_cache(maxsize=1)
def _find_fonts(folder: Path, _contents: frozenset[tuple[Path, int]]) -> "typst.Fonts":
    import typst

    # The folder's and the machine's own fonts serve only for scripts that ours lack.
    return typst.Fonts(font_paths=[str(settings.PACKAGE_DIR / "static" / "fonts"), str(folder)])


def can_print(text: str) -> bool:
    """Whether there is a font for every letter. One that has none prints as a box."""
    foreign = set(text) - OURS
    return not foreign or _has_letters(" ".join(sorted(foreign)), _fonts())


@lru_cache(maxsize=1024)
def _has_letters(letters: str, fonts: "typst.Fonts") -> bool:
    import typst

    try:
        compiler = typst.Compiler(LETTER_TEST, font_paths=fonts, sys_inputs={"letters": letters})
        compiler.compile(pdf_standards="ua-1")
    except typst.TypstError:
        return False
    return True


def render_pdf(template: str, data: Mapping[str, object]) -> bytes:
    import typst  # here, so that an idle server does not hold it in memory

    compiler = typst.Compiler(
        str(settings.TEMPLATE_DIR / template),
        root=str(settings.TEMPLATE_DIR),
        font_paths=_fonts(),
        sys_inputs={"data": json.dumps(data, default=str)},
    )
    try:
        pdf = compiler.compile(pdf_standards="ua-1")
    except typst.TypstError:
        # PDF/UA forbids a letter that no font has. The page is still tagged without it.
        pdf = compiler.compile()
    assert isinstance(pdf, bytes)
    return pdf
