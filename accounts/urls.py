from accounts.classes import urls as classes
from accounts.pupils import urls as pupils
from accounts.staff import urls as staff

app_name = "accounts"

urlpatterns = [*staff.urlpatterns, *pupils.urlpatterns, *classes.urlpatterns]
