from django.urls import include, path

urlpatterns = [
    path("api/v1/", include("megagame.core.api.urls")),
    path("", include("megagame.core.web.urls")),
]
