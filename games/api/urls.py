from csp.decorators import csp_update
from django.urls import path, re_path
from django.views.generic import TemplateView
from drf_spectacular.views import SpectacularAPIView
from rest_framework.routers import SimpleRouter

from accounts.access.audience import for_secret_holders, public
from games.api import (
    assignments,
    classes,
    errors,
    games,
    groups,
    lessons,
    plans,
    pupils,
    reports,
    sheets,
)
from schoolgames.common.pace_of_pages import slow

router = SimpleRouter(use_regex_path=False)
router.register("classes", classes.Classes, basename="class")
router.register("pupils", pupils.Pupils, basename="pupil")
router.register("assignments", assignments.Assignments, basename="assignment")
router.register("groups", groups.Groups, basename="group")
router.register("plans", plans.Plans, basename="plan")
router.register("sheets", sheets.Sheets, basename="sheet")
router.register("lessons", lessons.Lessons, basename="lesson")
router.register("games", games.Games, basename="game")
router.register("reports", reports.Reports, basename="report")

_schema = SpectacularAPIView.as_view(authentication_classes=[], throttle_classes=[])
# Swagger UI's style sheet holds its icons as data: addresses.
_docs = csp_update({"img-src": ["'self'", "data:"]})(TemplateView.as_view(template_name="api.html"))

app_name = "api"
urlpatterns = [
    path("", for_secret_holders(_docs), name="docs"),  # it has a field for a token
    path("schema/", slow(public(_schema)), name="schema"),
    *router.urls,
    re_path("", errors.no_such_route),
]
