"""The reference: as it is shipped, or with a campaign's house rules."""

from typing import Any
from uuid import UUID

from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from campaigns.core.access import Need, actor_in
from campaigns.core.api.inputs import query
from campaigns.core.api.outputs import Shape, Value
from campaigns.core.api.pagination import lists, page
from campaigns.core.pages import game_called
from campaigns.play.crews.serializers import CardSerializer, PanelSerializer
from campaigns.site.reference import selectors
from rules.engine.armoury import WeaponProfile
from rules.engine.rulebook import Rulebook


class WeaponQuery(serializers.Serializer[Any]):
    name = serializers.CharField(
        max_length=80, default="", allow_blank=True, help_text="Or part of one."
    )


class ListedWeaponSerializer(Shape):
    key = serializers.CharField()
    name = serializers.CharField()
    profiles = Value(tuple[WeaponProfile, ...])


class ListedReminderSerializer(Shape):
    kind = serializers.CharField()
    name = serializers.CharField()
    text = serializers.CharField()


class FactionCatalogueSerializer(Shape):
    name = serializers.CharField()
    cards = CardSerializer(many=True)
    panels = PanelSerializer(many=True)
    by_hand = Value(tuple[str, ...], help_text="Its rules that the site does not run.")


@lists(ListedWeaponSerializer, WeaponQuery)
def list_weapons(request: Request, key: str) -> Response:
    """A game's weapons, with their profiles."""
    return _weapons(request, game_called(key).rulebook())


@lists(ListedReminderSerializer)
def list_reminders(request: Request, key: str) -> Response:
    """A game's reminders, for traits, skills, wargear and the like."""
    reminders = selectors.reminders_in(game_called(key).rulebook())
    return page(request, reminders, ListedReminderSerializer)


@lists(FactionCatalogueSerializer)
def list_catalogues(request: Request, key: str) -> Response:
    """What each of a game's factions hires and buys."""
    game = game_called(key)
    return page(request, game.catalogues(game.rulebook()), FactionCatalogueSerializer)


@lists(ListedWeaponSerializer, WeaponQuery)
def list_campaign_weapons(request: Request, campaign_id: UUID) -> Response:
    """The weapons, as a campaign has them."""
    return _weapons(request, actor_in(request.user, campaign_id, Need.VIEW).campaign.rulebook)


@lists(ListedReminderSerializer)
def list_campaign_reminders(request: Request, campaign_id: UUID) -> Response:
    """The reminders, as a campaign has them."""
    book = actor_in(request.user, campaign_id, Need.VIEW).campaign.rulebook
    return page(request, selectors.reminders_in(book), ListedReminderSerializer)


@lists(FactionCatalogueSerializer)
def list_campaign_catalogues(request: Request, campaign_id: UUID) -> Response:
    """What each faction hires and buys in a campaign."""
    campaign = actor_in(request.user, campaign_id, Need.VIEW).campaign
    return page(request, campaign.game.catalogues(campaign.rulebook), FactionCatalogueSerializer)


def _weapons(request: Request, book: Rulebook) -> Response:
    weapons = selectors.weapons_called(book, query(WeaponQuery, request)["name"])
    return page(request, weapons, ListedWeaponSerializer)
