from datetime import timedelta

from django.utils import timezone

from rosters.models import Crew
from web.prepared import MOST_VALUES, prepared


def test_a_query_is_built_once_and_run_with_each_calls_own_values(club):
    built = []

    @prepared
    def named(campaign, name):
        built.append(name)
        return Crew.objects.filter(campaign=campaign, name=name).select_related("owner")

    vipers, harpies = club.gangs
    assert named(club.campaign, "Vipers") == [vipers]
    assert named(club.campaign.pk, "Harpies")[0].owner == harpies.owner
    assert named(club.campaign, "%' OR 1=1 --") == named(None, "Vipers") == []
    assert len(built) == 1


def test_lists_may_be_of_any_length_and_a_bool_picks_the_query(club):
    @prepared
    def among(crews, backwards):
        order = "-name" if backwards else "name"
        return Crew.objects.filter(pk__in=crews).order_by(order).values_list("name", flat=True)

    assert among([], False) == []
    assert among(club.gangs[:1], False) == ["Vipers"]
    assert among(club.gangs, False) == ["Harpies", "Vipers"]
    assert among(club.gangs, True) == ["Vipers", "Harpies"]
    assert among([gang.pk for gang in club.gangs] * MOST_VALUES, True) == ["Vipers", "Harpies"]


def test_times_compare_and_a_number_too_large_to_store_matches_nothing(club):
    since = prepared(lambda moment: Crew.objects.filter(created_at__gt=moment))
    owned = prepared(lambda user_id: Crew.objects.filter(owner=user_id))

    assert (len(since(timezone.now() - timedelta(days=1))), since(timezone.now())) == (2, [])
    assert owned(10**30) == []
