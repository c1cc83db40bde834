from uuid import UUID

from django.conf import settings
from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from campaigns.core.access import Need, actor_in, signed_in
from campaigns.core.notices import inbox, sending, services
from campaigns.core.notices.forms import ReadForm, WebhookForm
from campaigns.core.notices.selectors import webhook_of
from campaigns.core.pages import cleaned, page, refusals_on
from campaigns.models.notice import Delivery

A_PAGE = 30


@require_safe
@never_cache
def notices(request: HttpRequest) -> HttpResponse:
    rows = signed_in(request.user).notices.select_related("campaign")
    context = {
        "listing": Paginator(rows, A_PAGE).get_page(request.GET.get("page")),
        "site_sends_mail": bool(settings.EMAIL_URL),
        "days_kept": inbox.KEPT_FOR.days,
    }
    return render(request, "campaigns/core/notices/inbox.html", context)


@require_POST
def read_all(request: HttpRequest) -> HttpResponse:
    """Only as far as the newest on the page, so that none is read unseen."""
    inbox.mark_read(signed_in(request.user), 1, cleaned(ReadForm(request.POST))["last"])
    return redirect("notices")


@require_POST
def open_notice(request: HttpRequest, notice_id: int) -> HttpResponse:
    user = signed_in(request.user)
    notice = get_object_or_404(user.notices, pk=notice_id)
    inbox.mark_read(user, notice.pk, notice.pk)
    return HttpResponseRedirect(notice.url or notice.campaign.get_absolute_url())


def outbox(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    actor = actor_in(request.user, campaign_id, Need.ARBITRATE)
    campaign, webhook = actor.campaign, webhook_of(actor.campaign)
    form = WebhookForm(request.POST or None, campaign, webhook)
    if form.is_valid():
        with refusals_on(form):
            saved = services.set_webhook(actor, **form.cleaned_data)
            then = "" if saved.is_gone else " Send a test to see it in your channel."
            messages.success(request, f"Saved.{then}")
            return redirect("outbox", campaign_id)
    rows = campaign.deliveries.select_related("user")
    listing = Paginator(rows, A_PAGE).get_page(request.GET.get("page"))
    context = {
        "form": form,
        "webhook": webhook,
        "is_throttled": webhook and webhook.quiet_until > timezone.now(),
        "listing": listing,
        "is_busy": any(delivery.status in Delivery.UNDER_WAY for delivery in listing),
        "site_sends_mail": bool(settings.EMAIL_URL),
        "has_links": bool(settings.SITE_URL),
        "most_tries": sending.MOST_TRIES,
        "days_kept": sending.KEPT_FOR.days,
    }
    return page(request, actor, "campaigns/core/notices/outbox.html", context)


@require_POST
def remove_webhook(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    services.remove_webhook(actor_in(request.user, campaign_id, Need.ARBITRATE))
    messages.success(request, "Nothing more will be posted to Discord.")
    return redirect("outbox", campaign_id)


@require_POST
def send_test(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    actor = actor_in(request.user, campaign_id, Need.ARBITRATE)
    services.SENDS.spend(request)
    services.send_test(actor)
    messages.success(request, "A test is on its way. It is the first of the deliveries below.")
    return redirect("outbox", campaign_id)


@require_POST
def retry(request: HttpRequest, campaign_id: UUID, delivery_id: int) -> HttpResponse:
    actor = actor_in(request.user, campaign_id, Need.ARBITRATE)
    delivery = get_object_or_404(actor.campaign.deliveries, pk=delivery_id)
    services.SENDS.spend(request)
    services.retry(actor, delivery)
    messages.success(request, "It is being tried again.")
    return redirect("outbox", campaign_id)
