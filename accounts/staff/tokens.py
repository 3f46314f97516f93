"""Tokens for the REST API. Only a keyed hash of each is stored."""

import secrets

from accounts.models import ApiToken, Staff
from schoolgames.common.digests import digest

PREFIX = "sg_"  # so that one pasted in the wrong place can be recognised
MOST_TOKENS = 20


def issue(staff: Staff, name: str) -> str:
    token = PREFIX + secrets.token_urlsafe(32)
    staff.api_tokens.create(name=name, digest=digest("api-token", token))
    return token


def owner_of(token: str) -> Staff | None:
    usable = ApiToken.objects.filter(staff__is_active=True).select_related("staff__school")
    found = usable.filter(digest=digest("api-token", token)).first()
    if found is None:
        return None
    if found.last_used_on != (today := found.staff.school.today()):
        ApiToken.objects.filter(id=found.id).update(last_used_on=today)
    return found.staff
