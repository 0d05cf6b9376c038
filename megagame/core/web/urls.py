from django.contrib.auth.views import LoginView, LogoutView
from django.urls import include, path

from megagame.core.web import editing, importing, joining, manual, organising, pages, safekeeping

sign_in = LoginView.as_view(template_name="core/pages/sign_in.html", form_class=organising.SignIn)

at_a_seat = [
    path("", pages.seat_page, name="seat"),
    path("lookup/<slug:name>/", pages.lookup),
    path("print/<slug:name>/", pages.printout),
    path("read/<slug:name>/", pages.printout, {"template": "reading"}),
    path("ledger/", safekeeping.ledger),
]

urlpatterns = [
    path("seat/<slug:seat_id>/", include(at_a_seat)),
    path("seat/<slug:seat_id>/for/<slug:for_id>/", include(at_a_seat)),
    path("seat/<slug:seat_id>/backup/", safekeeping.backup),
    path("organiser/restore/<ticket>/", safekeeping.restore, name="restore"),
    path("", joining.home, name="home"),
    path("join/<slug:token>/", joining.join, name="join"),
    path("seat/<slug:seat_id>/badges/", pages.badges, name="badges"),
    path("seat/<slug:seat_id>/leave/", joining.leave, name="leave"),
    path("projector/<slug:game_id>/", pages.projector, name="projector"),
    path("organiser/", organising.desk, name="organiser"),
    path("organiser/control/<slug:game_id>/", organising.control, name="organiser-control"),
    path("organiser/upload/<ticket>/", importing.upload, name="upload"),
    path("organiser/library/<pack_id>/", importing.from_library, name="from-library"),
    path("organiser/preview/<slug:upload_id>/", importing.preview, name="preview"),
    path("organiser/template/<slug:system>/<slug:which>/", editing.template, name="template"),
    path("organiser/game/<slug:game_id>/", editing.workshop, name="game"),
    path("organiser/game/<slug:game_id>/clone/", editing.clone, name="clone"),
    path("organiser/game/<slug:game_id>/export/", editing.download, name="download"),
    path("organiser/game/<slug:game_id>/<slug:sheet_name>/", editing.rows, name="rows"),
    path("organiser/game/<slug:game_id>/<slug:sheet_name>/new/", editing.row, name="new-row"),
    path("organiser/game/<slug:game_id>/<slug:sheet_name>/<int:number>/", editing.row, name="row"),
    path("picture/<slug:name>.webp", editing.picture),
    path("organiser/link/<slug:token>/", organising.link, name="organiser-link"),
    path("organiser/password/", organising.password, name="organiser-password"),
    path("organiser/sign-in/", sign_in, name="organiser-sign-in"),
    path("organiser/sign-out/", LogoutView.as_view(), name="organiser-sign-out"),
    path("help/<slug:name>.md", manual.page),
    path("healthz", pages.health),
]
