from django.urls import path

from games.teacher import year_end

urlpatterns = [
    path("move-up/", year_end.move_up, name="move_up"),
    path("changes/", year_end.changes, name="changes"),
]
