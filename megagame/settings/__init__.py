"""Settings. The defaults suit a laptop in a hall; docs/hosting.md lists the variables."""

from megagame.settings.folders import *  # noqa: F403
from megagame.settings.services import *  # noqa: F403
from megagame.settings.site import *  # noqa: F403
