"""Staff, the ways in which they get in, and what they answer for."""

from typing import ClassVar

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.ids import RandomIdModel
from accounts.models.schools import LONGEST_NAME, Expiring, School, own_language
from schoolgames.common.digests import digest


class StaffManager(BaseUserManager["Staff"]):
    def get_by_natural_key(self, username: str | None) -> "Staff":
        return self.get(email=(username or "").lower())

    def active_with(self, email: str) -> "Staff | None":
        return self.filter(email=email.lower(), is_active=True).first()


class Staff(RandomIdModel, AbstractBaseUser):
    """A teacher or administrator. Pupils are not Django users."""

    school = models.ForeignKey(School, models.CASCADE, related_name="staff")
    email = models.EmailField(_("e-mail address"), unique=True)  # in lower case
    name = models.CharField(_("your name"), max_length=LONGEST_NAME)
    language = own_language(_("your language"))
    is_administrator = models.BooleanField(default=False)
    is_coordinator = models.BooleanField(default=False)  # sees every class's totals
    is_active = models.BooleanField(default=True)
    # The authenticator's secret derives from this and the installation's key. Empty for none.
    factor_seed = models.CharField(max_length=32, blank=True)
    factor_step = models.BigIntegerField(default=0)  # of the last code used, which is now spent
    session_salt = models.CharField(max_length=16, blank=True)  # a new one ends all their sessions
    # A restore brought back an address that had been changed, so no link is mailed to it.
    email_is_outdated = models.BooleanField(default=False)

    USERNAME_FIELD = "email"
    objects: ClassVar[StaffManager] = StaffManager()

    def __str__(self) -> str:
        return self.id  # never the address: this ends up in logs

    def get_session_auth_hash(self) -> str:
        """A new second factor ends other sessions, as a new password does."""
        return digest("session", f"{self.password} {self.factor_seed}{self.session_salt}")

    @property
    def owes_second_factor(self) -> bool:
        return self.school.requires_second_factor and not self.factor_seed


class Invitation(Expiring):
    """A one-time link: for a new password, else for a colleague at a school, else for a school."""

    digest = models.CharField(max_length=64, unique=True)
    school = models.ForeignKey(School, models.CASCADE, null=True, related_name="invitations")
    staff = models.ForeignKey(Staff, models.CASCADE, null=True, related_name="invitations")
    # None for a new school.
    issuer = models.ForeignKey(Staff, models.CASCADE, null=True, related_name="+")
    sent_to = models.EmailField(blank=True)  # if it was mailed


class RecoveryCode(models.Model):
    """Stands in for a code from the authenticator app, once."""

    staff = models.ForeignKey(Staff, models.CASCADE, related_name="recovery_codes")
    digest = models.CharField(max_length=64, unique=True)


class Receipt(Expiring):
    """Says that a form which makes a secret has been carried out."""

    digest = models.CharField(max_length=64, unique=True)
    shown_until = models.DateTimeField()


class Provider(models.Model):
    """A school's OpenID Connect provider."""

    school = models.OneToOneField(School, models.CASCADE, primary_key=True, related_name="provider")
    name = models.CharField(max_length=LONGEST_NAME)
    issuer = models.CharField(max_length=500)
    client_id = models.CharField(max_length=500)
    client_secret = models.CharField(max_length=500)

    def __str__(self) -> str:
        return self.name


class Identity(models.Model):
    """Who a member of staff is to the provider. An e-mail address proves nothing."""

    staff = models.OneToOneField(Staff, models.CASCADE, primary_key=True, related_name="identity")
    school = models.ForeignKey(School, models.CASCADE, related_name="identities", db_index=False)
    issuer = models.CharField(max_length=500)
    subject = models.CharField(max_length=255)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["school", "issuer", "subject"], name="one_identity")
        ]


class ApiToken(RandomIdModel):
    """Lets a program do through the REST API what its owner may."""

    staff = models.ForeignKey(Staff, models.CASCADE, related_name="api_tokens")
    name = models.CharField(_("what is it for?"), max_length=LONGEST_NAME)
    digest = models.CharField(max_length=64, unique=True)
    created_at = models.DateTimeField(default=timezone.now)
    last_used_on = models.DateField(null=True)

    class Meta:
        ordering = ["-created_at"]


class Disclosure(models.Model):
    """Who took children's data out of the system, or erased it. It holds no child's name."""

    class Kind(models.TextChoices):
        CHILD_EXPORTED = "child_exported", _("Exported a child")
        CHILD_ERASED = "child_erased", _("Erased a child")
        CLASS_EXPORTED = "class_exported", _("Exported a class")
        REPORT = "report", _("Made a report")
        CHILD_PURGED = "child_purged", _("Erased a child after the retention period")
        CHILD_MERGED = "child_merged", _("Merged two records of a child")
        BACKUP = "backup", _("Took a copy of all data")

    school = models.ForeignKey(School, models.CASCADE, related_name="disclosures")
    staff = models.ForeignKey(Staff, models.SET_NULL, null=True, related_name="+")
    kind = models.CharField(max_length=20, choices=Kind)
    subject = models.CharField(max_length=12)  # a pupil's or a class's id
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-at"]

    @classmethod
    def note(cls, staff: Staff, kind: Kind, subject: str) -> None:
        cls.objects.create(school=staff.school, staff=staff, kind=kind, subject=subject)
