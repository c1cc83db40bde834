"""Dice and links that the first release derived from the secret key must come out the same."""

from random import Random
from types import SimpleNamespace

from django.core import signing
from django.utils.crypto import salted_hmac

from accounts import mail
from campaigns.corrections import dice
from rules.engine.play import Roll
from scenarios import services as tables
from tests.factories import UserFactory


def test_a_corrections_fresh_dice():
    roll, sequence = Roll("luck", "Luck", "9D6").wanted(), SimpleNamespace(pk="a", rolls=[])
    then = Random(salted_hmac("campaigns.corrections.amending", f"a {roll.key}").hexdigest())

    assert dice.throw(sequence, roll) == list(roll.dice.throw(then))


def test_a_tables_draws():
    no_steps = SimpleNamespace(filter=lambda **_: SimpleNamespace(count=lambda: 0))
    then = Random(salted_hmac("scenarios.services", "a 0 {}").hexdigest())

    now = tables._draws(SimpleNamespace(pk="a", state={}, steps=no_steps), 1)

    assert now.random() == then.random()


def test_a_link_that_stops_mail(db):
    user = UserFactory()

    assert mail.stopping(signing.dumps(user.pk, salt="stop_mail")) == user
