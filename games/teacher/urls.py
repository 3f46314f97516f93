from django.urls import path

from games.teacher import assignments, dashboard

app_name = "teacher"
urlpatterns = [
    path("classes/", dashboard.home, name="home"),
    path("classes/<id:class_id>/", dashboard.class_page, name="class"),
    path("classes/<id:class_id>/assignments/", assignments.overview, name="assignments"),
    path("classes/<id:class_id>/assignments/new/", assignments.new, name="new_assignment"),
    path("assignments/<id:assignment_id>/open/", assignments.open_or_close, name="open_or_close"),
    path("pupils/<id:pupil_id>/", dashboard.pupil_page, name="pupil"),
    path("pupils/<id:pupil_id>/report.pdf", dashboard.report, name="report"),
]
