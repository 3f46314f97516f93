"""/healthz: whether this process can reach what it needs."""

import redis
from django.conf import settings
from django.db import Error as DatabaseError
from django.http import HttpRequest, JsonResponse
from django.views.decorators.http import require_safe

from accounts.audience import public
from accounts.models import School

REDIS_TIMEOUT_SECONDS = 2


@public
@require_safe
def healthz(request: HttpRequest) -> JsonResponse:
    checks = {"database": _database_answers()}
    if settings.REDIS_URL:
        checks["redis"] = _redis_answers()
    healthy = all(checks.values())
    return JsonResponse(
        {
            "status": _word(healthy),
            "checks": {name: _word(passed) for name, passed in checks.items()},
        },
        status=200 if healthy else 503,
    )


def _word(passed: bool) -> str:
    return "ok" if passed else "failing"


def _database_answers() -> bool:
    try:
        School.objects.exists()
    except DatabaseError:
        return False
    return True


def _redis_answers() -> bool:
    try:
        with redis.Redis.from_url(
            settings.REDIS_URL,
            socket_timeout=REDIS_TIMEOUT_SECONDS,
            socket_connect_timeout=REDIS_TIMEOUT_SECONDS,
        ) as client:
            return bool(client.ping())
    except redis.RedisError:
        return False
