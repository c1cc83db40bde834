from django import template

from campaigns.play.cycles.allowance import waiting

register = template.Library()
register.filter("waiting_allowance", waiting)
