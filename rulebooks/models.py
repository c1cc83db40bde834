"""Every version of a rulebook that something has been pinned to, stored once."""

from functools import partial

from django.db import models

from rules.engine.versions import Version, digest_of


class StoredRulebook(models.Model):
    """It never changes. `data` is text, since a JSON column would lose the order of its keys."""

    digest = models.CharField(primary_key=True, max_length=64)
    game_key = models.CharField(max_length=40)
    data = models.TextField()

    def __str__(self) -> str:
        return f"{self.game_key} {self.digest[:8]}"

    @property
    def is_intact(self) -> bool:
        return digest_of(self.game_key, self.data) == self.digest


def store(game_key: str, version: Version) -> str:
    """Keep a version unless it is kept already. Returns the digest to pin it by."""
    if not StoredRulebook.objects.filter(pk=version.digest).exists():
        row = StoredRulebook(digest=version.digest, game_key=game_key, data=version.read())
        StoredRulebook.objects.bulk_create([row], ignore_conflicts=True)
    return version.digest


def stored(digest: str) -> Version:
    return Version(digest, partial(_read, digest))


def _read(digest: str) -> str:
    row = StoredRulebook.objects.get(pk=digest)
    if not row.is_intact:
        raise ValueError("Its data has been changed since it was stored")
    return row.data
