"""How often anyone may try a password. A whole club signs up and in from one address."""

from collections.abc import Callable
from functools import wraps

from django.http import HttpRequest, HttpResponse

from web.rates import Rate

View = Callable[[HttpRequest], HttpResponse]

SIGN_UPS = Rate("sign-ups", 40, "minute")
SIGN_INS = Rate("sign-ins", 60, "minute")
FAILURES = Rate("failed sign-ins", 30, "minute")
GUESSES = Rate("wrong passwords", 5, "5 minutes")
PASSWORD_CHANGES = Rate("tries at changing a password", 5, "minute")


def limited(rate: Rate, view: View) -> View:
    @wraps(view)
    def counted(request: HttpRequest) -> HttpResponse:
        if request.method == "POST":
            rate.spend(request)
        return view(request)

    return counted
