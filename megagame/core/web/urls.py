from django.contrib.auth.views import LoginView, LogoutView
from django.urls import include, path

from megagame.core.live import polling
from megagame.core.web import backups, badges, downloads, joining, manual, organising, pages, table

sign_in = LoginView.as_view(template_name="core/pages/sign_in.html", form_class=organising.SignIn)

at_a_seat = [
    path("", pages.seat_page, name="seat"),
    path("lookup/<slug:name>/", pages.lookup),
    path("print/<slug:name>/", pages.printout),
    path("read/<slug:name>/", pages.printout, {"template": "reading"}),
    path("download/<slug:name>/", downloads.download),
    path("ledger/", backups.ledger),
    path("attachment/<slug:document_id>/", pages.attachment),
]

urlpatterns = [
    path("seat/<slug:seat_id>/", include(at_a_seat)),
    path("seat/<slug:seat_id>/for/<slug:for_id>/", include(at_a_seat)),
    path("seat/<slug:seat_id>/backup/", backups.backup),
    path("organiser/restore/<ticket>/", backups.restore, name="restore"),
    path("", joining.home, name="home"),
    path("join/<slug:token>/", joining.join, name="join"),
    path("table/<slug:game_id>/", table.table, name="table"),
    path("seat/<slug:seat_id>/badges/", badges.badges, name="badges"),
    path("seat/<slug:seat_id>/address/", badges.choose_address, name="address"),
    path("seat/<slug:seat_id>/mail-merge/", badges.mail_merge),
    path("seat/<slug:seat_id>/leave/", joining.leave, name="leave"),
    path("panels/", polling.panels),
    path("projector/<slug:game_id>/", pages.projector, name="projector"),
    path("organiser/", organising.desk, name="organiser"),
    path("organiser/control/<slug:game_id>/", organising.control, name="organiser-control"),
    path("", include("megagame.core.web.workshop_urls")),
    path("organiser/link/<slug:token>/", organising.link, name="organiser-link"),
    path("organiser/password/", organising.password, name="organiser-password"),
    path("organiser/sign-in/", sign_in, name="organiser-sign-in"),
    path("organiser/sign-out/", LogoutView.as_view(), name="organiser-sign-out"),
    path("help/<slug:name>.md", manual.page),
    path("healthz", pages.health),
]
