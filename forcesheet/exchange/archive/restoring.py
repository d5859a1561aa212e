"""Makes a new campaign from an archive: all of it, or nothing."""

import hashlib
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from tempfile import TemporaryFile
from typing import IO

from django.db import IntegrityError, transaction

from forcesheet.accounts.limits import throttle
from forcesheet.accounts.models import User
from forcesheet.campaigns.engine import access
from forcesheet.campaigns.forms import Form
from forcesheet.campaigns.history.quoted_notes import quote_stored
from forcesheet.campaigns.lifecycle import leftovers
from forcesheet.campaigns.models import Campaign, Change, Character, Event, Line, Member, Portrait
from forcesheet.campaigns.models.tracking import recording
from forcesheet.campaigns.perform import require_plain_key, run_and_record
from forcesheet.campaigns.play import Play
from forcesheet.campaigns.registry import Action, Kind, Who
from forcesheet.catalogue import storing
from forcesheet.chronicle.privacy import withdraw_undone_shares
from forcesheet.exchange.archive import additions, layout
from forcesheet.exchange.archive.checking import Checker
from forcesheet.exchange.archive.layout import Manifest, Model, Record, damaged
from forcesheet.exchange.archive.playable import require_playable
from forcesheet.exchange.archive.returning import RESTORE
from forcesheet.exchange.archive.storing import Spool, reserve_ids
from forcesheet.exchange.archive.unpacking import Package
from forcesheet.turns import BATCH, short_turn

RESTORES_IN_TEN_MINUTES = 100

Ids = Mapping[Model, Sequence[int]]


def restore_campaign(user: User, upload: IO[bytes], key: str = "") -> Member:
    """The user becomes its GM, and its only member."""
    require_plain_key(key)
    if earlier := _restored_before(user, key):
        return earlier
    throttle("restores", str(user.pk), RESTORES_IN_TEN_MINUTES, 600)
    package = Package(upload)
    ids = {
        model: reserve_ids(model, package.manifest.ids.get(label, 0))
        for label, model in layout.numbered().items()
    }
    checker = Checker(package, ids, user)
    with TemporaryFile() as file:
        spool = Spool(file)
        for model in layout.tables().values():
            spool.add(model, checker.rows(model), with_ids=model in ids)
            if model is Campaign:
                spool.add(Portrait, _portraits(package, ids), with_ids=True)
        checker.finish()
        entries = additions.checked(package.additions())
        [campaign] = ids[Campaign]
        leftovers.mark(campaign)
        member = None
        try:
            _store(user, spool, checker)
            with short_turn():
                storing.insert(Campaign(pk=campaign), entries)
            member = _open(user, checker, key)
        finally:
            if member is None or member.campaign_id != campaign:
                leftovers.clear(campaign)
    return member


def _restored_before(user: User, key: str) -> Member | None:
    for event in Event.objects.filter(actor=user, request_key=key, action=RESTORE) if key else ():
        return access.membership(user, "campaign", event.campaign_id)
    return None


def _portraits(package: Package, ids: Ids) -> Iterator[Record]:
    for number, pk in enumerate(ids[Portrait], 1):
        image = package.portrait(number)
        digest = hashlib.sha256(image).hexdigest()
        yield {"id": pk, "campaign_id": ids[Campaign][0], "digest": digest, "image": image}


def _store(user: User, spool: Spool, checker: Checker) -> None:
    """In short turns. With no member yet, the campaign is out of everyone's reach."""
    try:
        spool.insert()
    except IntegrityError:
        raise damaged("it holds twice something that there can be only one of") from None
    campaign = Campaign.objects.get(pk=checker.ids[Campaign][0])
    # An archive has only its writer's private lines, and whoever holds the file can read those.
    private = sorted(checker.private_events)
    for start in range(0, len(private), BATCH):
        with short_turn():
            Event.objects.filter(pk__in=private[start : start + BATCH]).update(actor=user)
    quote_stored(Change.objects.filter(event__campaign=campaign), Line)
    withdraw_undone_shares(campaign)
    with recording() as recorder:
        require_playable(Play(Member(campaign=campaign, user=user, is_gm=True), recorder))


def _open(user: User, checker: Checker, key: str) -> Member:
    tell = partial(_tell, checker.package.manifest, checker.ids)
    # Not in the registry: no route takes it by name, and it cannot be undone.
    action = Action(RESTORE, "Restore", Campaign, Form, tell, Who.GM, Kind.TABLE)
    with transaction.atomic(), recording() as recorder:
        # No one else can lock this campaign, so repeats of one request queue on the account.
        User.objects.select_for_update(no_key=True).get(pk=user.pk)
        if earlier := _restored_before(user, key):
            return earlier
        campaign = Campaign.objects.get(pk=checker.ids[Campaign][0])
        member = Member.objects.create(campaign=campaign, user=user, is_gm=True)
        run_and_record(Play(member, recorder), action, campaign, Form(), key)
        leftovers.unmark(campaign.pk)
    return member


def _tell(manifest: Manifest, ids: Ids, play: Play, campaign: Campaign, form: Form) -> Record:
    source = "an archive" if manifest.complete else "a player’s copy, without the GM’s secrets"
    play.tell(f"{play.member} restores the campaign {campaign} from {source}.")
    players = {str(pk): manifest.players.get(n, "") for n, pk in enumerate(ids[Character], 1)}
    return {"players": {pk: name for pk, name in players.items() if name}}
