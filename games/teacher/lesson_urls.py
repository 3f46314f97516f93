"""The pages below a lesson's address."""

from django.urls import path

from games.teacher import lessons, projector

urlpatterns = [
    path("", lessons.wall, name="wall"),
    path("news/", lessons.news, name="news"),
    path("control/", lessons.control, name="control"),
    path("seating/", lessons.seating, name="seating"),
    path("help/<id:pupil_id>/", lessons.help_child, name="help"),
    path("knocks/", projector.knocks, name="knocks"),
    path("knocks/<id:knock_id>/", lessons.answer_knock, name="let_in"),
    path("projector/", projector.board, name="projector"),
    path("tables/<id:table_id>/", projector.pile, name="pile"),
    path("tables/<id:table_id>/snapshot/", projector.snapshot),
    path("tables/<id:table_id>/messages/", projector.message),
    path("tables/<id:table_id>/stand-in/<int:turn>/", lessons.stand_in, name="stand_in"),
]
