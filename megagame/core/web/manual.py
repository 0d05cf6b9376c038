"""The docs, served to a hall with no internet."""

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.safestring import SafeString
from django.views.decorators.http import require_safe
from markdown import markdown


@require_safe
def page(request: HttpRequest, name: str) -> HttpResponse:
    path = settings.ASSETS / "docs" / f"{name[:40]}.md"
    if not path.is_file():
        raise Http404
    extensions = ["fenced_code", "tables", "toc"]
    html = markdown(
        path.read_text("utf-8"),
        extensions=extensions,
        extension_configs={"tables": {"use_align_attribute": True}},
    )
    return render(request, "core/pages/manual.html", {"html": SafeString(html)})
