from django import template

from campaigns.cycles.allowance import waiting

register = template.Library()
register.filter("waiting_allowance", waiting)
