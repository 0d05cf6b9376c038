"""Where organisers import, edit and export packs."""

from django.urls import path

from megagame.core.web import editing, importing, keeping, workshop

urlpatterns = [
    path("organiser/upload/<ticket>/", importing.upload, name="upload"),
    path("organiser/library/<pack_id>/", importing.from_library, name="from-library"),
    path("organiser/preview/<slug:upload_id>/", importing.preview, name="preview"),
    path("organiser/template/<slug:system>/<slug:which>/", workshop.template, name="template"),
    path("organiser/game/<slug:game_id>/", workshop.page, name="game"),
    path("organiser/game/<slug:game_id>/clone/", workshop.clone, name="clone"),
    path("organiser/game/<slug:game_id>/export/", workshop.download, name="download"),
    path("organiser/rename/<slug:game_id>/", keeping.rename, name="rename"),
    path("organiser/archive/<slug:game_id>/", keeping.archive, name="archive"),
    path("organiser/delete/<slug:game_id>/", keeping.delete, name="delete"),
    path("organiser/bring-back/<slug:game_id>/", keeping.bring_back, name="bring-back"),
    path("organiser/game/<slug:game_id>/<slug:sheet_name>/", editing.rows, name="rows"),
    path("organiser/game/<slug:game_id>/<slug:sheet_name>/new/", editing.new_row, name="new-row"),
    path("organiser/game/<slug:game_id>/<slug:sheet_name>/edit/", editing.row, name="row"),
    # A form is sent to its page's address and a ticket, which lets it be large.
    path("organiser/game/<slug:game_id>/<slug:sheet_name>/new/<ticket>/", editing.new_row),
    path("organiser/game/<slug:game_id>/<slug:sheet_name>/edit/<ticket>/", editing.row),
    path("picture/<slug:name>.webp", workshop.picture),
]
