"""PDFs, by typst. Users' text goes in as JSON data and is never read as markup."""

import json
from collections.abc import Mapping
from functools import cache
from typing import TYPE_CHECKING

from django.conf import settings

if TYPE_CHECKING:
    import typst


@cache
def _fonts() -> "typst.Fonts":
    import typst

    # The machine's own fonts serve only for scripts that ours lack.
    return typst.Fonts(font_paths=[str(settings.PACKAGE_DIR / "static" / "fonts")])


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
