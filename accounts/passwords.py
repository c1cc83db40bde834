"""A password validator, for the hook that Django calls on those once a password has changed."""

from accounts.models import User


class RevokesTokens:
    """Whoever had the old password may have made a token with it."""

    def validate(self, password: str, user: User | None = None) -> None:
        pass

    def password_changed(self, password: str, user: User) -> None:
        user.tokens.all().delete()

    def get_help_text(self) -> str:
        return ""  # The pages that change a password say so, and signing up need not.
