import pytest

from rosters import freezing, ledger
from rosters.models import FrozenCrew

pytestmark = pytest.mark.django_db


def freeze(gang):
    return freezing.freeze(gang, ledger.current(gang))


def test_one_moment_is_stored_once(club):
    assert freeze(club.gangs[0]) == freeze(club.gangs[0])


def test_an_old_moment_loses_its_copy_and_thaws_the_same_from_the_ledger(club):
    gang = club.gangs[0]
    club.fight(*club.gangs)
    then, frozen = ledger.current(gang), freeze(gang)

    for _ in range(freezing.KEPT_WHOLE_FOR_ENTRIES + 1):
        club.spend(gang, 1)
    freeze(gang)

    frozen = FrozenCrew.objects.get(pk=frozen.pk)
    assert frozen.whole == ""
    assert freezing.thaw(frozen) == freezing.Ledgers().thaw(frozen) == then
