from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection

from accounts.models import User
from tests.factories import UserFactory
from web.instants import one_instant


def sign_up_elsewhere():
    try:
        UserFactory()
    finally:
        connection.close()


@pytest.mark.django_db(transaction=True)
def test_a_write_goes_ahead_during_a_long_read_which_does_not_see_it():
    with ThreadPoolExecutor() as threads, one_instant():
        assert User.objects.count() == 0
        threads.submit(sign_up_elsewhere).result()
        assert User.objects.count() == 0

    assert User.objects.count() == 1


@pytest.mark.django_db(transaction=True)
def test_later_transactions_start_as_they_did_before():
    connection.ensure_connection()
    mode = getattr(connection, "transaction_mode", None)

    with one_instant():
        pass

    assert getattr(connection, "transaction_mode", None) == mode
