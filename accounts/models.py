from typing import Any, ClassVar

from django.contrib.auth import models as auth
from django.db import models, transaction

from web.names import folded


class UserManager(auth.UserManager["User"]):
    use_in_migrations = False

    def named(self, username: str) -> "User | None":
        """In any case, though the exact spelling comes first: an older site may have both."""
        if exact := self.filter(username=username).first():
            return exact
        wanted, everyone = folded(username), self.order_by("pk").values_list("pk", "username")
        return self.filter(pk__in=[pk for pk, name in everyone if folded(name) == wanted]).first()

    def get_by_natural_key(self, username: str | None) -> "User":
        if user := self.named(username or ""):
            return user
        raise User.DoesNotExist


class User(auth.AbstractUser):
    """`unread` counts notices, to spare pages a query. Addresses are allauth's `EmailAddress`."""

    wants_mail = models.BooleanField(default=True)
    unread = models.PositiveIntegerField(default=0)

    objects: ClassVar[UserManager] = UserManager()

    @transaction.atomic
    def save(self, *args: Any, **kwargs: Any) -> None:
        """A new password and the revoking of tokens, which it sets off, are one transaction."""
        super().save(*args, **kwargs)

    @property
    def address(self) -> str:
        return self._address(verified=True)

    @property
    def unconfirmed_address(self) -> str:
        return self._address(verified=False)

    @property
    def takes_mail(self) -> bool:
        return self.wants_mail and self.is_active and bool(self.address)

    def _address(self, *, verified: bool) -> str:
        addresses = self.emailaddress_set.all()  # type: ignore[attr-defined]
        return next((each.email for each in addresses if each.verified == verified), "")


class Token(models.Model):
    """An API token. Only its digest is kept, so it can be shown just once."""

    user = models.ForeignKey(User, models.CASCADE, related_name="tokens")
    name = models.CharField(max_length=60)
    digest = models.CharField(max_length=64, unique=True)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "name"], name="one_token_per_name")]

    def __str__(self) -> str:
        return self.name


class SignUp(models.TextChoices):
    OPEN = "open", "Anyone"
    INVITED = "invited", "Only those with a campaign’s invite"
    CLOSED = "closed", "Nobody: the owner makes each account"


class SignUpChoice(models.Model):
    """The owner's say in who may sign up. It holds while the `setting` that it overrode does."""

    setting = models.CharField(primary_key=True, max_length=8, choices=SignUp)
    chosen = models.CharField(max_length=8, choices=SignUp)

    def __str__(self) -> str:
        return self.chosen
