from django.urls import path

from forcesheet.campaigns.models import Campaign, Character
from forcesheet.pages import (
    acting,
    catalogue,
    exporting,
    home,
    importing,
    joining,
    offline,
    party,
    settings,
    sheets,
    spreadsheets,
    undoing,
)

urlpatterns = [
    path("", home.home, name="home"),
    path("offline", offline.saved_sheets, name="offline"),
    path("service-worker.js", offline.service_worker, name="service_worker"),
    path("join/<code>", joining.join, name="join"),
    path("account/delete", joining.delete_account, name="delete_account"),
    path("campaigns/<int:campaign_id>", party.dashboard, name="campaign"),
    path("campaigns/<int:campaign_id>/mine", party.my_sheet, name="my_sheet"),
    path("campaigns/<int:campaign_id>/screen", party.screen, name="screen"),
    path("campaigns/<int:campaign_id>/settings", settings.settings, name="settings"),
    path("campaigns/<int:campaign_id>/invite", settings.invite, name="invite"),
    path("campaigns/<int:campaign_id>/import", importing.upload, name="import"),
    path(
        "campaigns/<int:campaign_id>/spreadsheet",
        spreadsheets.template,
        name="spreadsheet_template",
    ),
    path("campaigns/<int:campaign_id>/catalogue/", catalogue.browse, name="catalogue"),
    path("campaigns/<int:campaign_id>/catalogue/entry", catalogue.entry, name="catalogue_entry"),
    path("campaigns/<int:campaign_id>/catalogue/edit", catalogue.edit, name="catalogue_edit"),
    path("campaigns/<int:campaign_id>/catalogue/import", catalogue.add, name="catalogue_import"),
    path("campaigns/<int:campaign_id>/delete", home.delete, name="delete_campaign"),
    path("campaigns/restore", exporting.restore, name="restore"),
    path("campaigns/<int:campaign_id>/hand-out", exporting.hand_out, name="hand_out"),
    path("campaigns/<int:campaign_id>/downloads", exporting.exports, name="exports"),
    path("campaigns/<int:campaign_id>/export", exporting.campaign, name="export_campaign"),
    path("campaigns/<int:campaign_id>/party.csv", exporting.party, name="export_party"),
    path("campaigns/<int:campaign_id>/history.csv", exporting.history, name="export_history"),
    path("characters/<int:character_id>/export", exporting.character, name="export_character"),
    path("campaigns/<int:pk>/actions/event.undo", undoing.undo, name="undo"),
    path("campaigns/<int:pk>/actions/<name>", acting.act, {"on": Campaign}, "campaign_action"),
    path("characters/<int:character_id>", sheets.sheet, name="sheet"),
    path("characters/<int:character_id>/print", sheets.printed, name="print"),
    path("characters/<int:character_id>/copy", offline.copy, name="sheet_copy"),
    path("characters/<int:character_id>/portrait", sheets.upload_portrait, name="upload_portrait"),
    path(
        "characters/<int:character_id>/portrait/<int:portrait_id>", sheets.portrait, name="portrait"
    ),
    path("characters/<int:pk>/actions/<name>", acting.act, {"on": Character}, "character_action"),
]
