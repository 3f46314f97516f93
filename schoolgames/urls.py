from typing import Any

from django.urls import include, path, re_path

from accounts.access.audience import require_audiences
from games.pupil.consumer import TableConsumer
from schoolgames import pages
from schoolgames.operations import health
from schoolgames.operations.server.origin import Refuser

urlpatterns = [
    path("", pages.front_door, name="front_door"),
    path("healthz", health.healthz, name="healthz"),
    path("privacy/", pages.privacy_notice, name="privacy"),
    path("messages.js", pages.script_messages, name="script_messages"),
    path("", include("accounts.urls")),
    path("", include("games.teacher.urls")),
    path("play/", include("games.pupil.urls")),
    path("api/v1/", include("games.api.urls")),
]
_table_socket: Any = TableConsumer.as_asgi()
_no_socket: Any = Refuser.as_asgi()
socket_urlpatterns: list[Any] = [
    path("play/tables/<id:table_id>/socket/", _table_socket, name="table_socket"),
    re_path("", _no_socket),
]
handler500 = pages.server_error

require_audiences([*urlpatterns, *socket_urlpatterns])
