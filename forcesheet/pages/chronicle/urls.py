from django.urls import path

from forcesheet.pages.chronicle import charts, journal, sessions, timeline

urlpatterns = [
    path("campaigns/<int:campaign_id>/history", timeline.history, name="history"),
    path("campaigns/<int:campaign_id>/sessions", sessions.sessions, name="sessions"),
    path("campaigns/<int:campaign_id>/sessions/<int:number>", sessions.session, name="session"),
    path("campaigns/<int:campaign_id>/recap", sessions.recap, name="recap"),
    path("campaigns/<int:campaign_id>/journal", journal.journal, name="journal"),
    path("campaigns/<int:campaign_id>/charts", charts.charts, name="charts"),
    path("characters/<int:character_id>/sessions/<int:number>", sessions.past_sheet, name="past"),
    path("events/<int:event_id>/changes", timeline.event_changes, name="event_changes"),
]
