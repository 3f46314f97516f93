"""Files for users to save, under names that may hold their own text."""

from django.http import HttpResponse
from django.utils.http import content_disposition_header

LONGEST_STEM = 80
CONTENT_TYPES = {
    "pdf": "application/pdf",
    "json": "application/json",
    "zip": "application/zip",
    "age": "application/octet-stream",
    "csv": "text/csv; charset=utf-8",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}


def file_name(stem: str, extension: str) -> str:
    """Safe on every system: "Groep 1/2" must not become a folder."""
    kept = "".join(letter if letter.isalnum() or letter in " -'" else "_" for letter in stem)
    return f"{kept[:LONGEST_STEM].strip()}.{extension}"


def download(content: bytes, stem: str, extension: str, *, inline: bool = False) -> HttpResponse:
    disposition = content_disposition_header(not inline, file_name(stem, extension))
    headers = {"Content-Disposition": disposition}
    return HttpResponse(content, content_type=CONTENT_TYPES[extension], headers=headers)
