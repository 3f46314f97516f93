"""The administrator's page of backups, and a new computer's way back from one."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.contrib import messages
from django.core.files.uploadhandler import TemporaryFileUploadHandler
from django.core.management import CommandError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST

from accounts.access.audience import (
    StaffRequest,
    activate_locale_of,
    for_secret_holders,
    staff_only,
)
from accounts.models import Disclosure, Invitation, School, Staff
from accounts.staff import invitations
from accounts.staff.forms import PresentPasswordForm
from schoolgames.common import damage
from schoolgames.common.disk import cause_of
from schoolgames.common.downloads import download as file_to_save
from schoolgames.common.forms import posted, showing_refusal
from schoolgames.common.pace_of_pages import takes_large_uploads
from schoolgames.operations.backups import backups, elsewhere, recovery, restoring
from schoolgames.operations.backups.forms import FolderForm, RestoreForm


def _may_copy(staff: Staff) -> bool:
    return staff.is_administrator and elsewhere.is_up_to_the_school()


def _may_copy_now(staff: Staff) -> bool:
    return _may_copy(staff) and bool(recovery.code())


def _which_sheet() -> str:
    return recovery.which_sheet() if recovery.code() else ""


def _log(staff: Staff) -> None:
    Disclosure.note(staff, Disclosure.Kind.BACKUP, "")


def _cannot_write(error: OSError) -> str:
    values = {"file": error.filename or _("the backup"), "cause": cause_of(error.errno)}
    return _("Cannot write %(file)s: %(cause)s.") % values


@contextmanager
def _telling_of_disk_trouble(request: HttpRequest) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        messages.warning(request, _cannot_write(error))


@staff_only
def overview(request: StaffRequest) -> HttpResponse:
    if not request.user.is_administrator:
        return redirect("teacher:home")
    form = FolderForm(posted(request))
    if _may_copy_now(request.user) and form.is_valid():
        with _telling_of_disk_trouble(request), showing_refusal(form, "folder"):
            elsewhere.choose_folder(form.cleaned_data["folder"])
            _log(request.user)
            messages.success(request, _("A copy is there now, and each new backup will follow."))
            return redirect("backups")
    newest = damage.newest_backup()
    context: dict[str, object] = {"made_at": newest and backups.made_at(newest)}
    context["has_stopped"] = elsewhere.has_stopped_for(request.user.school)
    if _may_copy(request.user):
        folder = elsewhere.second_folder()
        is_within_reach = folder and elsewhere.is_within_reach(folder)
        context |= {
            "may_copy": True,
            "here": backups.automatic_folder(),
            "which_sheet": _which_sheet(),
            "key_is_apart": settings.KEY_FROM_ENVIRONMENT,
            "trouble": elsewhere.trouble(),
            "last_copy": elsewhere.last_copy(),
            "is_overdue": elsewhere.is_overdue(),
            "folder": folder,
            "is_within_reach": is_within_reach,
            "is_on_same_disk": folder
            and is_within_reach
            and elsewhere.may_be_lost_with_the_data(folder),
            "likely_folders": elsewhere.likely_folders(),
            "form": form,
        }
    return render(request, "backups/overview.html", context)


@staff_only
def sheet(request: StaffRequest) -> HttpResponse:
    if not _may_copy(request.user):
        return redirect("backups")
    form = PresentPasswordForm(posted(request), request.user)
    if not form.is_valid():
        return render(request, "backups/ask.html", {"form": form, "replaces": recovery.ending()})
    # It names the code to replace, so that a reload shows the new sheet and makes no third.
    if not recovery.code() or request.POST.get("replaces") == recovery.ending():
        elsewhere.start_new_sheet()
    elsewhere.note_sheet_shown()
    context = {
        "code": recovery.printed_code(),
        "made_at": backups.made_at(recovery.path()),
        "key_is_apart": settings.KEY_FROM_ENVIRONMENT,
    }
    return render(request, "backups/sheet.html", context)


@staff_only
@require_POST
def back_up_now(request: StaffRequest) -> HttpResponse:
    if _may_copy(request.user):
        with _telling_of_disk_trouble(request):
            backups.back_up_automatically("manual")
            elsewhere.keep_up()
    return redirect("backups")


@staff_only
@require_POST
def download(request: StaffRequest) -> HttpResponse:
    if _may_copy_now(request.user):
        with _telling_of_disk_trouble(request):
            name, content = elsewhere.for_download()
            _log(request.user)
            return file_to_save(content, name, "age")
    return redirect("backups")


@staff_only
@require_POST
def forget_folder(request: StaffRequest) -> HttpResponse:
    staff = request.user
    if _may_copy(staff) or (staff.is_administrator and elsewhere.has_stopped_for(staff.school)):
        elsewhere.forget_folder()
        messages.info(request, _("The copies in that folder are now yours to delete."))
    return redirect("backups")


def _first_invitation(token: str) -> Invitation | None:
    return None if School.objects.exists() else invitations.find(token)


@takes_large_uploads(if_allowed=_first_invitation)
@for_secret_holders
@csrf_exempt  # the link is the secret, and the check would read the upload into memory
def restore(request: HttpRequest, token: str) -> HttpResponse:
    if (invitation := _first_invitation(token)) is None:
        if request.method == "POST" and School.objects.exists():
            return render(request, "backups/restored.html", status=409)
        return render(request, "accounts/link_used.html", status=404)
    request.upload_handlers = [TemporaryFileUploadHandler(request)]
    form = RestoreForm(posted(request), request.FILES or None)
    if form.is_valid():
        file, code = form.cleaned_data["file"], form.cleaned_data["code"]
        try:
            made_at = restoring.restore_while_serving(file, code, invitation)
        except CommandError as refusal:
            if School.objects.exists():
                return render(request, "backups/restored.html", status=409)
            form.add_error(None, str(refusal))
        except OSError as error:
            form.add_error(None, _cannot_write(error))
        else:
            activate_locale_of(School.objects.all()[0])
            context = {"made_at": made_at, "which_sheet": _which_sheet()}
            return render(request, "backups/restored.html", context)
    return render(request, "backups/restore.html", {"form": form, "token": token})
