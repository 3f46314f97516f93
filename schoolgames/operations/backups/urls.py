from django.urls import path

from schoolgames.operations.backups import views

urlpatterns = [
    path("backups/", views.overview, name="backups"),
    path("backups/sheet/", views.sheet, name="recovery_sheet"),
    path("backups/now/", views.back_up_now, name="back_up_now"),
    path("backups/download/", views.download, name="download_backup"),
    path("backups/stop-copying/", views.forget_folder, name="forget_folder"),
    path("set-up/<slug:token>/restore/", views.restore, name="restore"),
]
