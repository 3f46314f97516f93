"""Changing what a member of staff signs in with."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.contrib.auth import password_validation
from django.contrib.auth.hashers import make_password
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts import restore_journal
from accounts.models import Staff
from accounts.restore_journal import Change

EMAIL_TAKEN = _("There is already an account with this address.")


class MinimumLength(password_validation.MinimumLengthValidator):
    def get_error_message(self) -> str:
        # Django 5.2 has no Dutch or Czech for its own.
        return gettext("That password is too short.")


def hash_of(password: str) -> str:
    """Slow, so call it before a transaction: on SQLite every move would wait for it.

    With an empty password they sign in through the school's provider.
    """
    return make_password(password or None)


def change_password(staff: Staff, password: str) -> None:
    store_password(staff, hash_of(password))


@transaction.atomic
def store_password(staff: Staff, password_hash: str) -> None:
    """Ends their other sessions, and any link for a new password."""
    restore_journal.note(Change.PASSWORD, staff.id)
    staff.invitations.all().delete()
    staff.password = password_hash
    staff.save(update_fields=["password"])


@transaction.atomic
def change_email(staff: Staff, email: str) -> None:
    """Ends any link for a new password, which may lie in the old mailbox."""
    email = email.lower()
    if email != staff.email:
        staff.invitations.all().delete()
    with refusing_a_taken_email():
        Staff.objects.filter(id=staff.id).update(email=email, email_is_outdated=False)
    if email != staff.email:
        restore_journal.note(Change.EMAIL, staff.id)


@contextmanager
def refusing_a_taken_email() -> Iterator[None]:
    try:
        with transaction.atomic():
            yield
    except IntegrityError:
        raise ValidationError(EMAIL_TAKEN) from None
