"""Using the import page."""

from django.urls import reverse

from accounts.models import SchoolClass

HEADER = "First name,Last name,Class\n"
NUMBERED = "Student number,First name,Last name,Class\n"


def save(browser, names="", **fields):
    return browser.post(reverse("accounts:new_class"), {"names": names, **fields})


def preview(browser, names="", **fields):
    url = reverse("accounts:new_class")
    return browser.post(url, {"names": names, **fields}, headers={"HX-Request": "true"})


def key_of(page, given, nth=0):
    """The name of the field that answers for that row."""
    rows = [row for row in page.context["plan"].rows if row.entry.given == given]
    return f"answer-{rows[nth].key}"


def yes_to_all(browser, names, **fields):
    return {"accept_likely": preview(browser, names, **fields).context["plan"].likely_key}


def questions(browser, names, **fields):
    """The given names in the rows that are still open."""
    rows = preview(browser, names, **fields).context["plan"].rows
    return [row.entry.given for row in rows if not row.decision]


def lists():
    classes = SchoolClass.objects.unarchived()
    return {each.name: [pupil.full_name for pupil in each.pupils] for each in classes}
