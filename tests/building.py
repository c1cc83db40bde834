"""Building a campaign once for each worker, and giving every later test a copy of its rows."""

import copyreg
import pickle
from functools import wraps
from random import SystemRandom

from django.apps import apps
from django.core.management.color import no_style
from django.db import connection, transaction

from accounts.models import User

OURS = ("accounts", "campaigns", "rosters", "rulebooks", "scenarios")
_built = {}
copyreg.pickle(SystemRandom, lambda _: (SystemRandom, ()))


def built_once(init):
    """For an `__init__`. It runs as usual if the database already has something in it."""

    @wraps(init)
    def build(self, *args, **kwargs):
        key = init, type(self), repr((args, kwargs))
        if User.objects.exists():
            init(self, *args, **kwargs)
        elif key in _built:
            state, rows = _built[key]
            _insert(rows)
            vars(self).update(pickle.loads(state))
        else:
            init(self, *args, **kwargs)
            _built[key] = pickle.dumps(vars(self)), list(_rows())

    return build


def _models():
    return [m for m in apps.get_models(include_auto_created=True) if m._meta.app_label in OURS]


def _rows():
    for model in _models():
        if rows := list(model._base_manager.all()):
            fields = model._meta.fields
            columns = ", ".join(connection.ops.quote_name(field.column) for field in fields)
            gaps = ", ".join(["%s"] * len(fields))
            values = [
                [
                    field.get_db_prep_save(getattr(row, field.attname), connection)
                    for field in fields
                ]
                for row in rows
            ]
            yield f"INSERT INTO {model._meta.db_table} ({columns}) VALUES ({gaps})", values


@transaction.atomic
def _insert(tables):
    with connection.cursor() as cursor:
        for statement, values in tables:
            cursor.executemany(statement, values)
        # A test that restores a backup starts PostgreSQL's sequences again.
        for statement in connection.ops.sequence_reset_sql(no_style(), _models()):
            cursor.execute(statement)
