from typing import Any

from forcesheet.campaigns.lifecycle import leftovers
from forcesheet.hosting.command import HostCommand


class Command(HostCommand):
    help = "Clear away what an interrupted deletion or restore left. `serve` does, as it starts."

    def handle(self, *args: Any, **options: Any) -> None:
        leftovers.clear_all()
