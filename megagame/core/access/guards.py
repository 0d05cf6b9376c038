"""What stands between a request and a view."""

from django.http import HttpRequest, HttpResponseBase, QueryDict
from django.utils.deprecation import MiddlewareMixin

POLICY = (
    "default-src 'self'; connect-src 'self' ws://{host} wss://{host}; img-src 'self' data:; "
    "media-src blob:; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
)


class PrivatePages(MiddlewareMixin):
    """No page is cached, framed, or loads anything from elsewhere."""

    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        response.setdefault("Cache-Control", "no-store")
        # Older Safari doesn't count a page's own websocket as 'self'. A bad host got its 400.
        host = request.get_host() if response.status_code == 200 else "invalid"
        response.setdefault("Content-Security-Policy", POLICY.format(host=host))
        return response


def short_query(query: QueryDict) -> dict[str, str]:
    """A lookup's query, cut to size and without the one character that PostgreSQL refuses."""
    return {name: query.getlist(name)[-1][:800].replace("\0", "") for name in query}
