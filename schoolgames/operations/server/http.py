"""Serves Django's pages on fixed sets of threads.

Django's own ASGI handler starts a thread and a database connection for every request, and hops
threads around every middleware. Here a request is read whole, answered in one hop and then sent,
so a slow tablet holds no thread and a rush waits in line. benchmarks/handlers.py compares the two.
"""

import io
from contextlib import suppress
from typing import Any

from django.core import signals
from django.core.handlers.asgi import ASGIHandler
from django.core.handlers.base import BaseHandler
from django.db import connection
from django.http import HttpResponse
from django.urls import Resolver404, resolve
from django.utils.translation import gettext as _

from accounts.access.audience import Audience, audience_of_view
from schoolgames.common import threads

LARGEST_REQUEST_MB, LARGEST_BACKUP_MB = 16, 1000
# Other audiences' pages may hash a password, read a class list, make a PDF or send a mail.
THREADS: dict[Audience | None, threads.Threads] = {
    Audience.PUBLIC: threads.on_pupil_thread,
    Audience.PUPILS: threads.on_pupil_thread,
    Audience.LESSON_LEADERS: threads.on_staff_thread,
}


class Pages(ASGIHandler):
    def __init__(self) -> None:
        BaseHandler.__init__(self)
        self.load_middleware(is_async=False)

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        body, more, limit = io.BytesIO(), True, LARGEST_REQUEST_MB
        while more:
            message = await receive()
            if message["type"] == "http.disconnect":
                return
            body.write(message.get("body", b""))
            if body.tell() > limit * 2**20:
                limit = await threads.on_slow_thread(_largest_request_mb, scope["path"])
            if body.tell() > limit * 2**20:
                await self.send_response(_too_large(limit), send)
                return
            more = message.get("more_body", False)
        body.seek(0)
        await self.send_response(await threads_for(scope["path"])(self._respond, scope, body), send)

    def _respond(self, scope: Any, body: io.BytesIO) -> HttpResponse:
        signals.request_started.send(sender=type(self), scope=scope)
        request, refusal = self.create_request(scope, body)
        with connection.execute_wrapper(threads.on_play_thread.giving_way()):
            response: Any = refusal or self.get_response(request)  # type: ignore[arg-type]
        response.close()
        return response  # type: ignore[no-any-return]


def threads_for(path: str) -> threads.Threads:
    try:
        view = resolve(path).func
    except Resolver404:
        return threads.on_slow_thread
    usual = THREADS.get(audience_of_view(view), threads.on_slow_thread)
    return getattr(view, "threads", usual)


def _largest_request_mb(path: str) -> int:
    with suppress(Resolver404):
        route = resolve(path)
        allows = getattr(route.func, "allows_large_upload", None)
        if allows and allows(**route.kwargs):
            return LARGEST_BACKUP_MB
    return LARGEST_REQUEST_MB


def _too_large(limit: int) -> HttpResponse:
    text = _("That is larger than %(limit)s MB. Nothing was changed.") % {"limit": limit}
    return HttpResponse(text, "text/plain; charset=utf-8", 413, headers={"Connection": "close"})
