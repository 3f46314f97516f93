from django.urls import path

from accounts.classes.views import classes, importing, pupils

urlpatterns = [
    path("classes/<id:class_id>/delete/", classes.archive_class, name="delete_class"),
    path("classes/<id:class_id>/bring-back/", classes.bring_back_class, name="bring_back_class"),
    path("classes/archive/", classes.archive, name="archive"),
    path("classes/new/", importing.class_list, name="new_class"),
    path("classes/<id:class_id>/pupils/", classes.pupils, name="pupils"),
    path("classes/<id:class_id>/pupils/new/", pupils.new_pupil, name="new_pupil"),
    path("classes/<id:class_id>/pupils/<id:pupil_id>/", pupils.bring_back, name="bring_back"),
    path("classes/<id:class_id>/rename/", classes.rename_class, name="rename_class"),
    path("classes/<id:class_id>/cards/", classes.login_cards, name="cards"),
    path("pupils/<id:pupil_id>/edit/", pupils.edit_pupil, name="edit_pupil"),
    path("pupils/<id:pupil_id>/replace-card/", pupils.new_card, name="replace_card"),
    path("pupils/<id:pupil_id>/remove/", pupils.remove_pupil, name="remove_pupil"),
]
