from django.urls import path

from games.pupil import views

app_name = "pupil"
urlpatterns = [
    path("", views.home, name="home"),
    path("assignments/<id:assignment_id>/bots/", views.play_bots, name="bots"),
    path("assignments/<id:assignment_id>/classmates/", views.join_classmates, name="classmates"),
    path("tables/<id:table_id>/", views.table, name="table"),
    path("tables/<id:table_id>/leave/", views.leave, name="leave"),
    path("tables/<id:table_id>/snapshot/", views.snapshot, name="snapshot"),
    path("tables/<id:table_id>/messages/", views.message, name="message"),
]
