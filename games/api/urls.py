from django.urls import path
from drf_spectacular.views import SpectacularAPIView
from rest_framework.routers import SimpleRouter

from accounts.audience import public
from games.api.views import ClassViewSet

router = SimpleRouter(use_regex_path=False)
router.register("classes", ClassViewSet, basename="class")

app_name = "api"
urlpatterns = [
    path("schema/", public(SpectacularAPIView.as_view()), name="schema"),
    *router.urls,
]
