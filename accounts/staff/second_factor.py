"""Six-digit codes from an authenticator app (RFC 6238)."""

import secrets
from base64 import b32encode
from datetime import timedelta

import pyotp
from django.db import transaction
from django.utils import timezone

from accounts import restore_journal
from accounts.access.throttle import Throttle
from accounts.models import Staff
from accounts.restore_journal import Change
from accounts.staff import recovery_codes
from schoolgames.common.digests import digest

# Per account, since only someone who knows the password gets this far.
CODE_THROTTLE = Throttle("second-factor", limit=10, window=timedelta(hours=1))
SECRET_BYTES = 20


def new_seed() -> str:
    return secrets.token_hex(16)


def authenticator(seed: str) -> pyotp.TOTP:
    secret = bytes.fromhex(digest("second-factor", seed))[:SECRET_BYTES]
    return pyotp.TOTP(b32encode(secret).decode(), issuer="schoolgames")


def _digits(typed: str) -> str:
    return "".join(typed.replace("-", " ").split())


def is_recovery_code(typed: str) -> bool:
    return len(_digits(typed)) == recovery_codes.DIGITS


def _step_of(seed: str, typed: str) -> int | None:
    """The half minute whose code this is. A phone's clock may be one off."""
    app, code = authenticator(seed), _digits(typed)
    now = app.timecode(timezone.now())
    near = (now + 1, now, now - 1)
    return next((at for at in near if pyotp.utils.strings_equal(app.generate_otp(at), code)), None)


def accepts(staff: Staff, typed: str) -> bool:
    """Each code works once, also for two who race with it."""
    if is_recovery_code(typed):  # too long to guess, so it also gets past the limit on guessing
        return recovery_codes.use(staff, _digits(typed))
    if not CODE_THROTTLE.admits(staff.id) or (step := _step_of(staff.factor_seed, typed)) is None:
        return False
    if not Staff.objects.filter(id=staff.id, factor_step__lt=step).update(factor_step=step):
        return False
    CODE_THROTTLE.forgive(staff.id)
    return True


def add(staff: Staff, seed: str, typed: str) -> bool:
    """Only once a code shows that the app has the secret."""
    if (step := _step_of(seed, typed)) is None:
        return False
    staff.factor_seed, staff.factor_step = seed, step
    staff.save(update_fields=["factor_seed", "factor_step"])
    return True


@transaction.atomic
def remove(staff: Staff) -> None:
    restore_journal.revoke(staff.recovery_codes.all())
    restore_journal.note(Change.SECOND_FACTOR, staff.id)
    staff.factor_seed = ""
    staff.save(update_fields=["factor_seed"])
    CODE_THROTTLE.forgive(staff.id)
