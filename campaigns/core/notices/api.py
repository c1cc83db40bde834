"""Your notices and email, and a campaign's chat and deliveries."""

from uuid import UUID

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from accounts import mail
from campaigns.core.access import Need, actor_in, signed_in
from campaigns.core.api.inputs import body, query
from campaigns.core.api.pagination import lists, page
from campaigns.core.notices import inbox, services
from campaigns.core.notices.serializers import (
    DeliverySerializer,
    EmailBody,
    EmailSerializer,
    NoticeQuery,
    NoticeSerializer,
    ReadBody,
    UnreadSerializer,
    WebhookBody,
    WebhookSerializer,
)
from campaigns.models.notice import Webhook


@lists(NoticeSerializer, NoticeQuery)
def list_notices(request: Request) -> Response:
    """Your notices from every campaign, newest first."""
    notices = signed_in(request.user).notices.select_related("campaign")
    if query(NoticeQuery, request)["unread"]:
        notices = notices.filter(is_read=False)
    return page(request, notices, NoticeSerializer)


@extend_schema(request=ReadBody, responses=UnreadSerializer)
def mark_notices_read(request: Request) -> Response:
    """Mark as read your notices with ids from `first` to `last`."""
    user, asked = signed_in(request.user), body(ReadBody, request)
    inbox.mark_read(user, asked["first"], asked["last"])
    return Response(UnreadSerializer(user).data)


@extend_schema(responses=EmailSerializer)
def read_email(request: Request) -> Response:
    """Your email address, and whether notices go to it."""
    return Response(EmailSerializer(signed_in(request.user)).data)


@extend_schema(request=EmailBody, responses=EmailSerializer)
def change_email(request: Request) -> Response:
    """Ask to confirm a new address, or turn mail off or on."""
    user, asked = signed_in(request.user), body(EmailBody, request)
    if "address" in asked:
        mail.CONFIRMATIONS.spend(request)
        mail.ask_to_confirm(user, asked["address"])
    if "wants_mail" in asked:
        mail.switch(user, on=asked["wants_mail"])
    return Response(EmailSerializer(user).data)


@extend_schema(responses={204: None})
def remove_email(request: Request) -> Response:
    """Remove your email address."""
    mail.forget_address(signed_in(request.user))
    return Response(status=204)


@extend_schema(responses=WebhookSerializer)
def read_webhook(request: Request, campaign_id: UUID) -> Response:
    """The campaign's Discord webhook, without its address."""
    campaign = actor_in(request.user, campaign_id, Need.ARBITRATE).campaign
    return Response(WebhookSerializer(get_object_or_404(Webhook, campaign=campaign)).data)


@extend_schema(request=WebhookBody, responses=WebhookSerializer)
def set_webhook(request: Request, campaign_id: UUID) -> Response:
    """Connect a Discord webhook, or change its address or topics."""
    actor = actor_in(request.user, campaign_id, Need.ARBITRATE)
    webhook = services.set_webhook(actor, **body(WebhookBody, request))
    return Response(WebhookSerializer(webhook).data)


@extend_schema(responses={204: None})
def remove_webhook(request: Request, campaign_id: UUID) -> Response:
    """Forget the webhook, and any posts not yet sent."""
    services.remove_webhook(actor_in(request.user, campaign_id, Need.ARBITRATE))
    return Response(status=204)


@extend_schema(request=None, responses={202: DeliverySerializer})
def send_test_post(request: Request, campaign_id: UUID) -> Response:
    """Queue a test post. The list of deliveries shows how it went."""
    actor = actor_in(request.user, campaign_id, Need.ARBITRATE)
    services.SENDS.spend(request)
    return Response(DeliverySerializer(services.send_test(actor)).data, status=202)


@lists(DeliverySerializer)
def list_deliveries(request: Request, campaign_id: UUID) -> Response:
    """The campaign's recent posts and mails, newest first."""
    campaign = actor_in(request.user, campaign_id, Need.ARBITRATE).campaign
    return page(request, campaign.deliveries.select_related("user"), DeliverySerializer)


@extend_schema(request=None, responses={202: DeliverySerializer})
def retry_delivery(request: Request, campaign_id: UUID, delivery_id: int) -> Response:
    """Try again a delivery that has gone wrong."""
    actor = actor_in(request.user, campaign_id, Need.ARBITRATE)
    delivery = get_object_or_404(actor.campaign.deliveries, pk=delivery_id)
    services.SENDS.spend(request)
    services.retry(actor, delivery)
    return Response(DeliverySerializer(delivery).data, status=202)
