"""Asking for a rule to be waived in a sequence, and waiving it."""

from uuid import UUID

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from campaigns.core.access import Need, sequence_for
from campaigns.core.forms import ReasonField
from campaigns.core.pages import cleaned
from campaigns.sequences import waivers


class RuleForm(forms.Form):
    rule = forms.CharField(max_length=waivers.LONGEST_RULE)


class AllowanceForm(RuleForm):
    reason = ReasonField()


@require_POST
def ask(request: HttpRequest, sequence_id: UUID) -> HttpResponse:
    actor, sequence = sequence_for(request.user, sequence_id, Need.PLAY)
    asked = cleaned(RuleForm(request.POST))
    waivers.REQUESTS.spend(request)
    waivers.ask(actor, sequence, **asked)
    messages.success(request, "The arbitrator has been asked. You will get a notice if they agree.")
    return redirect(sequence)


@require_POST
def allow(request: HttpRequest, sequence_id: UUID) -> HttpResponse:
    actor, sequence = sequence_for(request.user, sequence_id, Need.ARBITRATE)
    waivers.allow(actor, sequence, **cleaned(AllowanceForm(request.POST)))
    messages.success(request, "Allowed, this once. It can be tried again now.")
    return redirect(sequence)
