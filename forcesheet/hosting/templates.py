"""Loads templates without the formatter's line breaks, which would weigh on every page."""

import re

from django.template import Origin
from django.template.loaders import filesystem


class UnindentedLoader(filesystem.Loader):
    """A line break and its indentation become one space, even where a page keeps line breaks."""

    def get_contents(self, origin: Origin) -> str:
        return re.sub(r"\n\s*", " ", super().get_contents(origin))
