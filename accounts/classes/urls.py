from django.urls import path

from accounts.classes.views import classes, importing

urlpatterns = [
    path("classes/<id:class_id>/delete/", classes.delete_class, name="delete_class"),
    path("classes/new/", importing.class_list, name="new_class"),
    path("classes/<id:class_id>/pupils/", classes.pupils, name="pupils"),
    path("classes/<id:class_id>/pupils/<id:pupil_id>/", classes.bring_back, name="bring_back"),
    path("classes/<id:class_id>/rename/", classes.rename_class, name="rename_class"),
    path("classes/<id:class_id>/cards/", classes.login_cards, name="cards"),
    path("pupils/<id:pupil_id>/edit/", classes.edit_pupil, name="edit_pupil"),
    path("pupils/<id:pupil_id>/replace-card/", classes.new_card, name="replace_card"),
    path("pupils/<id:pupil_id>/remove/", classes.remove_pupil, name="remove_pupil"),
]
