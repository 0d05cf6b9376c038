"""The docs, served to a hall with no internet."""

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.safestring import SafeString
from django.views.decorators.http import require_safe
from markdown_it import MarkdownIt
from mdit_py_plugins.anchors import anchors_plugin


@require_safe
def page(request: HttpRequest, name: str) -> HttpResponse:
    path = settings.ASSETS / "docs" / f"{name[:40]}.md"
    if not path.is_file():
        raise Http404
    html = MarkdownIt("js-default").use(anchors_plugin, max_level=3).render(path.read_text("utf-8"))
    return render(request, "core/pages/manual.html", {"html": SafeString(html)})
