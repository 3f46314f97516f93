from django.urls import path

from games.teacher import personal_data

urlpatterns = [
    path("pupils/<id:pupil_id>/data/", personal_data.page, name="personal_data"),
    path("pupils/<id:pupil_id>/merge/", personal_data.merge, name="merge"),
]
