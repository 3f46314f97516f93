"""Static files, straight from the packages, so that there is no collectstatic step."""

import gzip
from functools import lru_cache
from pathlib import Path
from typing import Any

from django.apps import apps
from django.conf import settings
from servestatic import ServeStaticASGI

TEXT = (".js", ".css", ".svg")
compressed = lru_cache(maxsize=512)(gzip.compress)


class StaticFiles(ServeStaticASGI):  # type: ignore[misc]
    """ServeStatic compresses only in a build step, and a class of tablets shares one Wi-Fi."""

    def __init__(self, pages: Any) -> None:
        reloading = settings.RELOADING
        super().__init__(
            pages, autorefresh=reloading, max_age=0 if reloading else 300, allow_all_origins=False
        )
        for app in apps.get_app_configs():
            if app.name != "rest_framework" and (folder := Path(app.path) / "static").is_dir():
                self.add_files(str(folder), settings.STATIC_URL)

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        is_text = scope["method"] == "GET" and scope["path"].endswith(TEXT)
        takes_gzip = is_text and b"gzip" in dict(scope["headers"]).get(b"accept-encoding", b"")
        if not (takes_gzip and scope["path"] in self.files):
            await super().__call__(scope, receive, send)
            return
        messages: list[Any] = []

        async def keep(message: Any) -> None:
            messages.append(message)

        await super().__call__(scope, receive, keep)
        start, body = messages[0], b"".join(part["body"] for part in messages[1:])
        if start["status"] == 200:
            body = compressed(body)
            headers = dict(start["headers"]) | {
                b"content-encoding": b"gzip",
                b"content-length": b"%d" % len(body),
                b"vary": b"Accept-Encoding",
            }
            start["headers"] = list(headers.items())
        await send(start)
        await send({"type": "http.response.body", "body": body})
