"""Plays each script through the one write path, so the demo's history is as real as any."""

from datetime import datetime, timedelta
from pathlib import Path
from typing import Any

from django.db import transaction
from django.utils import timezone

from forcesheet.accounts.models import User
from forcesheet.campaigns.lifecycle import founding, joining
from forcesheet.campaigns.models import Campaign, Character, Event, Session
from forcesheet.campaigns.models.querysets import untracked
from forcesheet.campaigns.perform import perform
from forcesheet.campaigns.registry import ACTIONS
from forcesheet.campaigns.systems import all_systems
from forcesheet.demo.scripts import Script, Step, read_scripts, read_sheet
from forcesheet.rules.errors import Refusal

GM = "gm"
BETWEEN_STEPS = timedelta(minutes=7)


def load_demo(folder: Path) -> None:
    """All or nothing, and only into a database with no campaigns."""
    with transaction.atomic():
        if Campaign.objects.exists():
            return
        for script in read_scripts(folder):
            Replay(folder, script).run()


class Replay:
    def __init__(self, folder: Path, script: Script) -> None:
        self.folder, self.script = folder, script
        self.accounts = {
            name: User.objects.named(name) or User.objects.create_user(name)
            for name in (GM, *script.cast.values())
        }
        self.campaign = founding.create_campaign(self.accounts[GM], script.campaign).member.campaign
        self.characters: dict[str, int] = {}

    def run(self) -> None:
        now = timezone.now()
        starts = [
            now - timedelta(days=evening.days_ago) - BETWEEN_STEPS * len(evening.steps)
            for evening in self.script.evenings
        ]
        self.gather_cast()
        self.campaign.events.update(at=starts[0] - BETWEEN_STEPS)
        for start, evening in zip(starts, self.script.evenings, strict=True):
            for count, step in enumerate(evening.steps):
                self.backdate(self.take(step), start + BETWEEN_STEPS * count)

    def gather_cast(self) -> None:
        self.take(Step(do="invitation.create"))
        invitation = self.campaign.invitations.get()
        for account in self.accounts.values():
            joining.join(account, invitation.code)
        unplayed = {key for key in all_systems() if not self.campaign.plays(key)}
        for name, player in self.script.cast.items():
            whole = read_sheet(self.folder, name)
            sheet = {key: value for key, value in whole.items() if key not in unplayed}
            secrets = {key: sheet.pop(key) for key in Character.gm_only if key in sheet}
            made = self.take(Step(do="character.create", by=player, **sheet))
            self.characters[name] = made.outcome["character"]
            if secrets:
                self.take(Step(do="character.edit", who=name, by=GM, **secrets))

    def take(self, step: Step) -> Event:
        action = ACTIONS[step.do]
        account = self.accounts[step.by or (self.script.cast[step.who] if step.who else GM)]
        subject = self.characters[step.who] if action.on is Character else self.campaign.pk
        try:
            return perform(account, action, subject, self.with_ids(step.model_extra)).event
        except Refusal as refusal:
            refusal.message = f"{self.campaign}, {step.do} {step.who}: {refusal.message}"
            raise

    def with_ids(self, value: Any) -> Any:
        """Turn each "@name" into that character's id."""
        if isinstance(value, dict):
            return {self.with_ids(key): self.with_ids(part) for key, part in value.items()}
        if isinstance(value, list):
            return [self.with_ids(part) for part in value]
        if isinstance(value, str) and value.startswith("@"):
            return self.characters[value[1:]]
        return value

    def backdate(self, event: Event, moment: datetime) -> None:
        Event.objects.filter(pk=event.pk).update(at=moment)
        column = {"session.start": "started", "session.end": "ended"}.get(event.action)
        if column and event.session:
            session = Session.objects.filter(campaign=self.campaign, number=event.session)
            untracked(session).update(**{column: moment})
