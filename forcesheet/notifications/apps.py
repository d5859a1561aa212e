from django.apps import AppConfig


class NotificationsConfig(AppConfig):
    name = "forcesheet.notifications"

    def ready(self) -> None:
        from forcesheet.campaigns.engine.signals import recorded
        from forcesheet.notifications.queueing import on_event

        recorded.connect(on_event)
