"""The site itself, for its owner."""

from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts import resets, signing_up
from accounts.mail import LONGEST_ADDRESS
from accounts.models import SignUp, User
from campaigns.core.api.inputs import Body, body, text_of
from campaigns.core.api.outputs import Shape, Value
from config import daily_backups, doctor
from config.owner import services
from config.owner.services import the_owner
from web.links import shared_link


class SiteBody(Body):
    sign_up = serializers.ChoiceField(SignUp.choices)


class TestMailBody(Body):
    address = serializers.EmailField(max_length=LONGEST_ADDRESS)


class ResetLinkBody(Body):
    username = text_of(User, "username")
    create_account = serializers.BooleanField(default=False)


class ResetLinkSerializer(Shape):
    link = serializers.CharField(help_text="It works once, for a day.")


class SiteCheckSerializer(Shape):
    name = serializers.CharField()
    ok = serializers.BooleanField()
    advice = serializers.CharField()


class SiteSerializer(Shape):
    sign_up = serializers.ChoiceField(SignUp.choices)
    checks = SiteCheckSerializer(many=True)
    disk = serializers.DictField(child=serializers.IntegerField(), help_text="In bytes.")
    backups = Value(list[daily_backups.Kept])


@extend_schema(responses=SiteSerializer)
def read_site(request: Request) -> Response:
    """Its health, its disk and its backups."""
    the_owner(request.user)
    return _shown()


@extend_schema(request=SiteBody, responses=SiteSerializer)
def change_site(request: Request) -> Response:
    """Say who may sign up."""
    the_owner(request.user)
    signing_up.choose(body(SiteBody, request)["sign_up"])
    return _shown()


@extend_schema(request=TestMailBody, responses={204: None})
def send_test_mail(request: Request) -> Response:
    """Have the mail server take a test."""
    services.send_test_mail(the_owner(request.user), body(TestMailBody, request)["address"])
    return Response(status=204)


@extend_schema(request=ResetLinkBody, responses={201: ResetLinkSerializer})
def make_reset_link(request: Request) -> Response:
    """A link with which someone chooses a password."""
    the_owner(request.user)
    given = body(ResetLinkBody, request)
    path = resets.path_for(given["username"], create=given["create_account"])
    return Response({"link": shared_link(request, path)}, status=201)


@extend_schema(request=None, responses={(200, "application/zip"): OpenApiTypes.BINARY})
def download_backup(request: Request) -> services.Download:
    """Back the whole site up, pictures and all."""
    return services.Download(the_owner(request.user))


def _shown() -> Response:
    shown = {
        "sign_up": signing_up.policy(),
        "checks": doctor.examine(),
        "disk": doctor.disk_use(),
        "backups": daily_backups.kept(),
    }
    return Response(SiteSerializer(shown).data)
