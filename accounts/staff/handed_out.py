"""What someone handed out lasts no longer than their own right to do so.

Release 1.0.0 did not note who made a pass or a link. Such a one ends with anyone who could have.
"""

from django.db.models import Q, QuerySet

from accounts import restore_journal, signals
from accounts.models import Invitation, SchoolClass, Staff, SubstitutePass
from accounts.models.schools import ExpiringQuerySet


def passes_of(staff: Staff) -> ExpiringQuerySet[SubstitutePass]:
    perhaps_theirs = Q(issuer=None, school_class__in=staff.classes.all())
    return SubstitutePass.objects.filter(Q(issuer=staff) | perhaps_theirs)


def invitations_of(staff: Staff) -> QuerySet[Invitation]:
    """Those for other people."""
    theirs = Q(issuer=staff)
    if staff.is_administrator:
        theirs |= Q(issuer=None, school=staff.school_id)
    return Invitation.objects.filter(theirs).exclude(staff=staff)


def end_for_class(staff: Staff, school_class: SchoolClass) -> None:
    restore_journal.revoke(passes_of(staff).filter(school_class=school_class))
    signals.teacher_left.send(Staff, staff=staff, school_class=school_class)


def end_all(staff: Staff) -> None:
    restore_journal.revoke(passes_of(staff))
    restore_journal.revoke(staff.api_tokens.all())
    invitations_of(staff).delete()  # not journalled: a restore ends every invitation
    staff.invitations.all().delete()
    signals.teacher_left.send(Staff, staff=staff, school_class=None)
