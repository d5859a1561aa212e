"""What must hold between the rows of a restored campaign, which no single line shows."""

from collections.abc import Iterator

from django.db.models import Count

from forcesheet.campaigns.blocks import Edit
from forcesheet.campaigns.models import Campaign, Character, Owned, Owner, Session
from forcesheet.campaigns.models.tracking import tracked_models
from forcesheet.campaigns.play import Play
from forcesheet.campaigns.systems import all_systems, systems_of
from forcesheet.encounters.hits import particulars_of, waiting_hits
from forcesheet.exchange.archive.layout import damaged
from forcesheet.rules.errors import BadInput, Refusal

_CHARACTERS_AT_ONCE = 5


def require_playable(play: Play) -> None:
    _require_sessions_agree(play.campaign)
    if not systems_of(play.campaign):
        raise damaged("the campaign has no rule system")
    for model in tracked_models():
        if issubclass(model, Owned) and model.most is not None:
            _require_room(play.campaign, model)
    for owner in _owners(play.campaign):
        try:
            _review(play, owner)
        except Refusal as refusal:
            raise damaged(f"{owner}: {refusal.message.rstrip('.')}") from None
        except (LookupError, ValueError, TypeError, ArithmeticError) as fault:
            # Each value is within its column's limits, but together they make no sense.
            raise damaged(f"the rules cannot work out {owner}’s sheet") from fault


def _owners(campaign: Campaign) -> Iterator[Owner]:
    """A few characters at a time, since each keeps the rows that it loads."""
    yield campaign
    ids = list(campaign.characters.order_by("pk").values_list("pk", flat=True))
    for start in range(0, len(ids), _CHARACTERS_AT_ONCE):
        some = list(campaign.characters.filter(pk__in=ids[start : start + _CHARACTERS_AT_ONCE]))
        Character.load_together(some)
        yield from some


def _require_sessions_agree(campaign: Campaign) -> None:
    still_open = Session.objects.filter(campaign=campaign, ended=None)
    expected = [] if campaign.session is None else [campaign.session]
    if list(still_open.values_list("number", flat=True)) != expected:
        raise damaged("the campaign and its sessions disagree on which is open")


def _require_room(campaign: Campaign, model: type[Owned]) -> None:
    route = "campaign" if model.owner_field == "campaign" else "character__campaign"
    counts = model._default_manager.filter(**{route: campaign}).values(model.owner_field)
    if counts.annotate(count=Count("pk")).filter(count__gt=model.most).exists():
        noun = model._meta.verbose_name_plural
        raise damaged(f"a {model.owner_field} can have at most {model.most:,} {noun}")


def _review(play: Play, owner: Owner) -> None:
    for system in all_systems().values():
        block = system.block_for(type(owner))
        for rows in block.lists.values():
            if rows.unique:
                rows.refuse_repeats([getattr(row, rows.unique) for row in owner.rows(rows.model)])
        if play.campaign.plays(system.key):
            if not owner.rows(block.model):
                raise BadInput(f"the {system.name} sheet is missing")
            # A sheet's review judges a change, and play can leave a sheet that no edit could.
            if owner is play.campaign:
                block.review(play, owner, Edit(False, frozenset(block.collections), {}))
            block.read(owner, is_gm=True)
        for hit in waiting_hits(owner, system.key) if isinstance(owner, Character) else ():
            particulars_of(hit)
