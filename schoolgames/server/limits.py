"""Django writes a whole request to disk before any view can refuse it. This refuses it first."""

from typing import Any

from django.utils.translation import gettext as _

LARGEST_REQUEST_MB = 16


class TooLarge(Exception):
    pass


class LimitRequestSize:
    def __init__(self, application: Any) -> None:
        self.application = application

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        room = LARGEST_REQUEST_MB * 2**20

        async def receive_within_limit() -> Any:
            nonlocal room
            message = await receive()
            room -= len(message.get("body", b""))
            if room < 0:
                raise TooLarge
            return message

        try:
            await self.application(scope, receive_within_limit, send)
        except TooLarge:
            text = _("That is larger than %(limit)s MB. Nothing was changed.")
            headers = [(b"content-type", b"text/plain; charset=utf-8"), (b"connection", b"close")]
            await send({"type": "http.response.start", "status": 413, "headers": headers})
            body = (text % {"limit": LARGEST_REQUEST_MB}).encode()
            await send({"type": "http.response.body", "body": body})
