"""A response that the browser saves."""

from django.http import HttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from campaigns.models import Campaign


def download(campaign: Campaign, ending: str, content: bytes, content_type: str) -> HttpResponse:
    name = f"{slugify(campaign.name, allow_unicode=True) or 'campaign'}{ending}"
    disposition = content_disposition_header(as_attachment=True, filename=name)
    headers = {"Content-Disposition": disposition, "Cache-Control": "private, no-cache"}
    return HttpResponse(content, content_type=content_type, headers=headers)
