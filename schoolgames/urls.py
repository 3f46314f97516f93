from typing import Any

from django.urls import include, path, re_path

from accounts.access.audience import require_audiences
from games.pupil.consumer import TableConsumer
from games.pupil.lesson import WhereSocket
from games.teacher.lesson_sockets import NewsSocket, PileSocket
from schoolgames import pages
from schoolgames.common.pace_of_pages import quick
from schoolgames.operations import health
from schoolgames.operations.server.origin import Refuser

urlpatterns = [
    path("", quick(pages.front_door), name="front_door"),
    path("healthz", quick(health.healthz), name="healthz"),
    path("privacy/", pages.privacy_notice, name="privacy"),
    path("messages.js", pages.script_messages, name="script_messages"),
    path("", include("schoolgames.operations.backups.urls")),
    path("", include("accounts.urls")),
    path("", include("games.teacher.urls")),
    path("play/", include("games.pupil.urls")),
    path("api/v1/", include("games.api.urls")),
]
_sockets: dict[str, Any] = {
    "play/tables/<id:table_id>/socket/": TableConsumer,
    "play/lesson/where/socket/": WhereSocket,
    "lessons/<id:lesson_id>/news/socket/": NewsSocket,
    "lessons/<id:lesson_id>/tables/<id:table_id>/socket/": PileSocket,
}
_no_socket: Any = Refuser.as_asgi()
socket_urlpatterns: list[Any] = [
    *(path(route, consumer.as_asgi()) for route, consumer in _sockets.items()),
    re_path("", _no_socket),
]
handler400 = pages.bad_request
handler500 = pages.server_error

require_audiences([*urlpatterns, *socket_urlpatterns])
