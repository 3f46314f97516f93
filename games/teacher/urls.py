from django.urls import include, path

from games.teacher import (
    aids,
    assignments,
    child,
    columns,
    dashboard,
    lessons,
    printing,
    reports,
    year_end,
)

app_name = "teacher"
urlpatterns = [
    path("classes/", dashboard.home, name="home"),
    path("classes/move-up/", year_end.move_up, name="move_up"),
    path("classes/<id:class_id>/", dashboard.class_page, name="class"),
    path("classes/<id:class_id>/set-work/", dashboard.set_work, name="set_work"),
    path("classes/<id:class_id>/recalculate/", dashboard.recalculate, name="recalculate"),
    path("classes/<id:class_id>/positions/", dashboard.positions, name="positions"),
    path("classes/<id:class_id>/columns/", columns.study_page, name="columns"),
    path("classes/<id:class_id>/reports/", reports.overview, name="reports"),
    path("classes/<id:class_id>/metrics/", reports.export_metrics, name="export_metrics"),
    path("classes/<id:class_id>/files/", reports.order_file, name="order_file"),
    path("classes/<id:class_id>/assignments/", assignments.overview, name="assignments"),
    path("classes/<id:class_id>/assignments/new/", assignments.new, name="new_assignment"),
    path("assignments/<id:assignment_id>/open/", assignments.open_or_close, name="open_or_close"),
    path("assignments/<id:assignment_id>/edit/", assignments.edit, name="edit_assignment"),
    path("classes/<id:class_id>/lessons/new/", lessons.new, name="new_lesson"),
    path("lessons/<id:lesson_id>/", include("games.teacher.lesson_urls")),
    path("real-cards/", printing.real_cards, name="real_cards"),
    path("", include("games.teacher.record_urls")),
    path("pupils/<id:pupil_id>/aids/", aids.edit, name="aids"),
    path("pupils/<id:pupil_id>/", child.page, name="pupil"),
    path("pupils/<id:pupil_id>/games/<id:table_id>/", child.game, name="replay"),
    path("pupils/<id:pupil_id>/report/", reports.prepare, name="prepare_report"),
    path("pupils/<id:pupil_id>/report.pdf", reports.report, name="report"),
    path("pupils/<id:pupil_id>/report/link/", reports.link, name="report_link"),
    path("reports/<slug:token>/", reports.shared_report, name="shared_report"),
    path("files/<id:file_id>/", reports.class_file, name="file"),
]
