"""Plays each script through the one write path, so the demo's history is as real as any."""

from datetime import datetime, timedelta
from pathlib import Path
from typing import Any

from django.db import transaction
from django.utils import timezone

from forcesheet.accounts.entering import DEMO_GM, DEMO_OPENING
from forcesheet.accounts.models import User
from forcesheet.campaigns.lifecycle import deleting, founding, joining
from forcesheet.campaigns.models import Character, Event, Member, Owned, Session
from forcesheet.campaigns.models.querysets import untracked
from forcesheet.campaigns.models.tracking import tracked_models
from forcesheet.campaigns.perform import perform
from forcesheet.campaigns.registry import ACTIONS
from forcesheet.campaigns.systems import all_systems
from forcesheet.demo.scripts import Script, Step, read_scripts, read_sheet
from forcesheet.rules.errors import NotFound, Refusal

GM = DEMO_GM
BETWEEN_STEPS = timedelta(minutes=4)


def load_demo(folder: Path) -> None:
    """All or nothing. A demo that has campaigns keeps them, and gains only a missing opening."""
    with transaction.atomic():
        if Event.objects.filter(request_key=DEMO_OPENING).exists():
            return
        opening, *others = read_scripts(folder)
        is_new = not Member.objects.exists()
        Replay(folder, opening, DEMO_OPENING).run()
        for script in others if is_new else ():
            Replay(folder, script).run()


def reset_demo(folder: Path) -> None:
    """Every campaign goes, whoever began it. Accounts stay, so no one is signed out."""
    with transaction.atomic():
        leaders = Member.objects.filter(is_gm=True).select_related("user")
        for campaign, user in {one.campaign_id: one.user for one in leaders}.items():
            deleting.delete_campaign(user, campaign)
        load_demo(folder)


class Replay:
    def __init__(self, folder: Path, script: Script, key: str = "") -> None:
        self.folder, self.script = folder, script
        self.accounts = {
            name: User.objects.named(name) or User.objects.create_user(name)
            for name in dict.fromkeys((GM, *script.accounts))
        }
        founded = founding.create_campaign(self.accounts[GM], script.campaign, key)
        self.campaign = founded.member.campaign
        self.characters: dict[str, int] = {}
        self.players: dict[str, str] = {}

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
            self.take(Step(do="character.create", by=player, makes=name, **sheet))
            if secrets:
                self.take(Step(do="character.edit", who=name, by=GM, **secrets))

    def take(self, step: Step) -> Event:
        action = ACTIONS[step.do]
        name = step.by or (self.players[step.who] if step.who else GM)
        subject = self.characters[step.who] if action.on is Character else self.campaign.pk
        try:
            done = perform(self.accounts[name], action, subject, self.with_ids(step.model_extra))
        except Refusal as refusal:
            refusal.message = f"{self.campaign}, {step.do} {step.who}: {refusal.message}"
            raise
        if step.makes:
            self.characters[step.makes] = done.outcome["character"]
            self.players[step.makes] = name
        return done.event

    def with_ids(self, value: Any) -> Any:
        """Turn each "@name" into that character's id, and "@name/Thing" into their thing's."""
        if isinstance(value, dict):
            return {self.with_ids(key): self.with_ids(part) for key, part in value.items()}
        if isinstance(value, list):
            return [self.with_ids(part) for part in value]
        if isinstance(value, str) and value.startswith("@"):
            owner, _, thing = value[1:].partition("/")
            return _row_id(self.characters[owner], thing) if thing else self.characters[owner]
        return value

    def backdate(self, event: Event, moment: datetime) -> None:
        Event.objects.filter(pk=event.pk).update(at=moment)
        column = {"session.start": "started", "session.end": "ended"}.get(event.action)
        if column and event.session:
            session = Session.objects.filter(campaign=self.campaign, number=event.session)
            untracked(session).update(**{column: moment})


def _row_id(character: int, name: str) -> int:
    for model in tracked_models():
        is_theirs = issubclass(model, Owned) and model.owner_field == "character"
        if is_theirs and hasattr(model, "name"):
            rows: Any = model._default_manager
            for row in rows.filter(character=character, name=name):
                return int(row.pk)
    raise NotFound(f"They have nothing called “{name}”.")
