from django.urls import path

from accounts.views import classes, importing, joining, preferences, signing_in, staff

app_name = "accounts"
urlpatterns = [
    path("set-up/<slug:token>/", signing_in.set_up, name="set_up"),
    path("sign-in/", signing_in.sign_in, name="sign_in"),
    path("sign-out/", signing_in.sign_out, name="sign_out"),
    path("settings/", preferences.preferences, name="preferences"),
    path("staff/", staff.overview, name="staff"),
    path("staff/<id:staff_id>/", staff.manage, name="manage_staff"),
    path("classes/<id:class_id>/teachers/", staff.co_teachers, name="co_teachers"),
    path("card/", signing_in.card, name="card"),
    path("card/sign-out/", signing_in.hand_back, name="hand_back"),
    path("join/<slug:code>/", joining.names, name="join"),
    path("join/<slug:code>/<id:pupil_id>/", joining.pictures, name="pictures"),
    path("join/<slug:code>/<id:pupil_id>/knock/", joining.knock, name="knock"),
    path("classes/new/", importing.class_list, name="new_class"),
    path("classes/<id:class_id>/pupils/", classes.pupils, name="pupils"),
    path("classes/<id:class_id>/pupils/<id:pupil_id>/", classes.bring_back, name="bring_back"),
    path("classes/<id:class_id>/rename/", classes.rename_class, name="rename_class"),
    path("classes/<id:class_id>/cards/", classes.login_cards, name="cards"),
    path("pupils/<id:pupil_id>/edit/", classes.edit_pupil, name="edit_pupil"),
    path("pupils/<id:pupil_id>/replace-card/", classes.replace_card, name="replace_card"),
    path("pupils/<id:pupil_id>/remove/", classes.remove_pupil, name="remove_pupil"),
]
