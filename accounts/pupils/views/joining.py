"""The pages behind a lesson code. They show given names and initials, and nothing else."""

from collections.abc import Callable
from datetime import timedelta
from functools import wraps

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import translation
from django.views.decorators.http import require_safe
from django_htmx.http import HttpResponseClientRedirect

from accounts.access import devices
from accounts.access.audience import activate_locale_of, public
from accounts.access.throttle import Throttle, address_of
from accounts.models import Knock, LessonCode, Pupil
from accounts.names import short_names
from accounts.pupils import cards, family_devices, lesson_codes
from accounts.sorting import alphabetical

# Only wrong codes are ever counted or refused, since a whole school shares one address.
CODE_THROTTLE = Throttle("codes", limit=100, window=timedelta(minutes=5))


def too_many_wrong_codes(request: HttpRequest) -> HttpResponse | None:
    if CODE_THROTTLE.admits(address_of(request)):
        return None
    return render(request, "accounts/too_many_codes.html", status=429)


def friend_query(request: HttpRequest) -> str:
    return "?friend" if "friend" in request.GET else ""


def with_lesson_code(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    @wraps(view)
    def found(request: HttpRequest, code: str, pupil_id: str | None = None) -> HttpResponse:
        lesson_code = lesson_codes.find(code)
        if lesson_code is None:
            return _lesson_over(request)
        translation.activate(lesson_code.school_class.school.language)
        if pupil_id is None:
            return view(request, lesson_code)
        pupil = get_object_or_404(lesson_code.school_class.pupils, id=pupil_id)
        activate_locale_of(pupil)
        try:
            return view(request, lesson_code, pupil)
        except lesson_codes.LessonOver:
            return _lesson_over(request)

    return found


def _lesson_over(request: HttpRequest) -> HttpResponse:
    if "HX-Request" in request.headers:
        return HttpResponseClientRedirect("/")
    return too_many_wrong_codes(request) or render(request, "accounts/lesson_over.html", status=404)


def _context(request: HttpRequest, lesson_code: LessonCode) -> dict[str, object]:
    return {"code": lesson_codes.code_of(lesson_code), "friend": friend_query(request)}


@public
@require_safe
@with_lesson_code
def names(request: HttpRequest, lesson_code: LessonCode) -> HttpResponse:
    pupils = list(lesson_code.school_class.pupils)
    shown, language = short_names(pupils), lesson_code.school_class.school.language
    pupils.sort(key=lambda pupil: alphabetical(shown[pupil.id], language))
    children = [(pupil.id, shown[pupil.id], pupil.avatar) for pupil in pupils]
    context = {**_context(request, lesson_code), "children": children}
    return render(request, "accounts/names.html", context)


@public
@with_lesson_code
def pictures(request: HttpRequest, lesson_code: LessonCode, pupil: Pupil) -> HttpResponse:
    tried = request.method == "POST"
    if tried and lesson_codes.knows_pictures(lesson_code, pupil, request.POST.getlist("picture")):
        response = redirect(settings.PUPIL_HOME_URL)
        lesson_codes.sign_in(lesson_code, pupil, devices.claim(request, response, pupil))
        family_devices.note_school(request, response)
        return response
    context = {
        **_context(request, lesson_code),
        "pupil": pupil,
        "pictures": cards.PICTURES,
        "wrong": tried,
        "locked": lesson_codes.is_locked(lesson_code, pupil),
    }
    return render(request, "accounts/pictures.html", context)


@public
@with_lesson_code
def knock(request: HttpRequest, lesson_code: LessonCode, pupil: Pupil) -> HttpResponse:
    """Asks the teacher, and then polls for her answer."""
    if request.method == "POST":
        response = redirect(request.get_full_path())
        lesson_codes.knock(lesson_code, pupil, devices.claim(request, response, pupil))
        family_devices.note_school(request, response)
        return response

    device = devices.key_from(request.COOKIES)
    own = Knock.objects.valid().filter(lesson_code=lesson_code, pupil=pupil, device=device).first()
    polling = "HX-Request" in request.headers
    if own and not own.let_in:
        if polling:
            return HttpResponse(status=204)
        context = {**_context(request, lesson_code), "pupil": pupil, "number": own.number}
        return render(request, "accounts/knock.html", context)
    if own:
        lesson_codes.sign_in(lesson_code, pupil, device)
    names_path = lesson_codes.path_of(lesson_code) + friend_query(request)
    onward = redirect(settings.PUPIL_HOME_URL if own else names_path)
    return HttpResponseClientRedirect(onward.url) if polling else onward
