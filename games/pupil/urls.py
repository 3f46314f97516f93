from django.urls import path

from games.pupil import columns, ending, home, journey, lesson, tables
from schoolgames.common.pace_of_pages import slow

app_name = "pupil"
urlpatterns = [
    path("", home.home, name="home"),
    path("assignments/<id:assignment_id>/", home.linked_assignment, name="assignment"),
    path("assignments/<id:assignment_id>/bots/", home.play_bots, name="bots"),
    path("assignments/<id:assignment_id>/classmates/", home.join_classmates, name="classmates"),
    path("practice/<slug:game>/<int:topic>/", journey.practise, name="practise"),
    path("next/", home.play, name="play"),
    path("celebrated/", home.celebrated, name="celebrated"),
    path("facts/", journey.facts, name="facts"),
    path("presents/", journey.own_presents, name="presents"),
    path("presents/parcel/", journey.open_parcel, name="parcel"),
    path("diploma/", slow(journey.own_diploma), name="diploma"),
    path("round/", home.start_round, name="round"),
    path("columns/", columns.check, name="columns"),
    path("lesson/", lesson.lobby, name="lesson"),
    path("lesson/where/", lesson.where, name="where"),
    path("tables/<id:table_id>/", tables.table, name="table"),
    path("tables/<id:table_id>/review/", tables.review, name="review"),
    path("tables/<id:table_id>/ending/", ending.ending, name="ending"),
    path("tables/<id:table_id>/leave/", tables.leave, name="leave"),
    path("tables/<id:table_id>/snapshot/", tables.snapshot, name="snapshot"),
    path("tables/<id:table_id>/messages/", tables.message, name="message"),
]
