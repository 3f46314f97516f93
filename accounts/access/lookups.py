"""A teacher's own rows by id. Another's id is simply not found."""

from django.shortcuts import get_object_or_404

from accounts.access.audience import StaffRequest
from accounts.models import Pupil, SchoolClass


def own_class(request: StaffRequest, class_id: str) -> SchoolClass:
    return get_object_or_404(SchoolClass.objects.taught_by(request.user), id=class_id)


def pupil_in_care(request: StaffRequest, pupil_id: str) -> Pupil:
    """One whom they teach, or one of their leavers."""
    return get_object_or_404(Pupil.objects.in_the_care_of(request.user), id=pupil_id)


def own_pupil(request: StaffRequest, pupil_id: str) -> Pupil:
    return get_object_or_404(Pupil.objects.taught_by(request.user), id=pupil_id)


def class_of(pupil: Pupil) -> SchoolClass:
    """Not found if a colleague has taken the child out since they were looked up."""
    return get_object_or_404(SchoolClass, enrolments__pupil=pupil, enrolments__ended_on=None)
