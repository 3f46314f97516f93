"""Serves Django's pages on fixed sets of threads.

Django's own ASGI handler starts a thread and a database connection for every request, and hops
threads around every middleware. Here a request is read whole, answered in one hop and then sent,
so a slow tablet holds no thread and a rush waits in line.
"""

import io
from pathlib import Path
from typing import Any

from django.apps import apps
from django.conf import settings
from django.core import signals
from django.core.handlers.asgi import ASGIHandler
from django.core.handlers.base import BaseHandler
from django.db import connection
from django.http import HttpResponse
from django.utils.translation import gettext as _
from servestatic import ServeStaticASGI

from schoolgames.common.threads import on_play_thread, on_pupil_thread, on_staff_thread

LARGEST_REQUEST_MB = 16
QUICK_PATHS = ("/play/", "/card/", "/join/", "/messages.js", "/healthz")


class Pages(ASGIHandler):
    def __init__(self) -> None:
        BaseHandler.__init__(self)
        self.load_middleware(is_async=False)

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        body, more = io.BytesIO(), True
        while more:
            message = await receive()
            if message["type"] == "http.disconnect":
                return
            body.write(message.get("body", b""))
            if body.tell() > LARGEST_REQUEST_MB * 2**20:
                await self.send_response(_too_large(), send)
                return
            more = message.get("more_body", False)
        body.seek(0)
        on_thread = on_pupil_thread if scope["path"].startswith(QUICK_PATHS) else on_staff_thread
        await self.send_response(await on_thread(self._respond, scope, body), send)

    def _respond(self, scope: Any, body: io.BytesIO) -> HttpResponse:
        signals.request_started.send(sender=type(self), scope=scope)
        request, refusal = self.create_request(scope, body)
        with connection.execute_wrapper(on_play_thread.yield_before_query):
            response: Any = refusal or self.get_response(request)  # type: ignore[arg-type]
        response.close()
        return response  # type: ignore[no-any-return]


def with_static_files(pages: Pages) -> ServeStaticASGI:
    """Straight from the packages, so that there is no collectstatic step before serving."""
    reloading = settings.RELOADING
    served = ServeStaticASGI(
        pages, autorefresh=reloading, max_age=0 if reloading else 300, allow_all_origins=False
    )
    for app in apps.get_app_configs():
        if app.name != "rest_framework" and (folder := Path(app.path) / "static").is_dir():
            served.add_files(str(folder), settings.STATIC_URL)
    return served


def _too_large() -> HttpResponse:
    text = _("That is larger than %(limit)s MB. Nothing was changed.") % {
        "limit": LARGEST_REQUEST_MB
    }
    return HttpResponse(text, "text/plain; charset=utf-8", 413, headers={"Connection": "close"})
