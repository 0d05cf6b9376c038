"""Templates are indented to be read, and phones needn't be sent that."""

import re

from django.template import Origin
from django_cotton import cotton_loader

INDENT = re.compile(r"^[ \t]+", re.MULTILINE)


class Loader(cotton_loader.Loader):
    """It unindents a template's source, once, and so never touches what a player has typed."""

    def get_contents(self, origin: Origin) -> str:
        return INDENT.sub("", super().get_contents(origin))
