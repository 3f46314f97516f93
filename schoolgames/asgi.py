"""The ASGI application: pages, sockets, and the loops that run beside them."""

import os

from django.core.asgi import get_asgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "schoolgames.settings")
pages = get_asgi_application()

# These import models, so Django must be set up first.
from channels.routing import ProtocolTypeRouter, URLRouter  # noqa: E402
from channels.sessions import CookieMiddleware  # noqa: E402

from games.lessons.dealer import run_dealer  # noqa: E402
from games.play.ticker import run_ticker  # noqa: E402
from games.pupil.watcher import run_watcher  # noqa: E402
from schoolgames.server.lifespan import Lifespan  # noqa: E402
from schoolgames.server.limits import LimitRequestSize  # noqa: E402
from schoolgames.server.origin import SameOrigin  # noqa: E402
from schoolgames.urls import socket_urlpatterns  # noqa: E402

application = ProtocolTypeRouter(
    {
        "http": LimitRequestSize(pages),
        "websocket": SameOrigin(CookieMiddleware(URLRouter(socket_urlpatterns))),
        "lifespan": Lifespan(run_ticker, run_dealer, run_watcher),
    }
)
