"""Who may call the API, and how lists are paged. Settings name these classes."""

from typing import Any

from django.utils.translation import gettext as _
from drf_spectacular.extensions import OpenApiAuthenticationExtension
from rest_framework import authentication, negotiation, pagination, permissions
from rest_framework.exceptions import AuthenticationFailed, PermissionDenied
from rest_framework.request import Request

from accounts.access.audience import activate_locale_of
from accounts.models import Staff
from accounts.staff import tokens


class TokenAuthentication(authentication.TokenAuthentication):
    keyword = "Bearer"

    def authenticate_credentials(self, key: str) -> tuple[Staff, None]:
        if (staff := tokens.owner_of(key)) is None:
            raise AuthenticationFailed(_("That token is unknown or has been revoked."))
        return staff, None


class TokenScheme(OpenApiAuthenticationExtension):  # type: ignore[no-untyped-call]
    target_class, name, priority = TokenAuthentication, "token", 1

    def get_security_definition(self, auto_schema: Any) -> dict[str, Any]:
        return {"type": "http", "scheme": "bearer"}


class IsStaff(permissions.BasePermission):
    def has_permission(self, request: Request, view: Any) -> bool:
        if not isinstance(request.user, Staff):
            return False
        activate_locale_of(request.user)
        if request.user.owes_second_factor:
            raise PermissionDenied(_("Your school requires an authenticator app. Set it up first."))
        return True


class Pages(pagination.PageNumberPagination):
    page_size = 50
    page_size_query_param = "page_size"
    max_page_size = 200


class AlwaysJson(negotiation.DefaultContentNegotiation):
    """Whoever asks for a PDF with `Accept: application/pdf` must not be refused for it."""

    def select_renderer(self, request: Request, renderers: Any, format_suffix: Any = None) -> Any:
        return renderers[0], renderers[0].media_type
