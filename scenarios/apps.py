from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_in


class ScenariosConfig(AppConfig):
    name = "scenarios"

    def ready(self) -> None:
        from scenarios import guests  # Its models cannot be imported any sooner.

        user_logged_in.connect(guests.signed_in)
