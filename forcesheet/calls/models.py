from urllib.parse import parse_qsl

from django.db import models

from forcesheet.campaigns import columns
from forcesheet.campaigns.models import CharacterRow

#: In a title, between what is rolled and the terms.
BEFORE_DETAILS = " · "


class CalledRoll(CharacterRow):
    """One character's part of a call. The parts of one call share its number."""

    most = 20
    # The roll may have been secret.
    gm_only = frozenset({"result"})

    number = columns.Number(low=1, high=1_000_000, default=1)
    #: It lapses when this session is over; None is a call made between sessions.
    session = columns.OptionalNumber(high=1_000_000)
    action = columns.Name()
    #: The parameters that the GM chose, as a query string.
    terms = columns.Prose()
    title = columns.Name(max_length=1_000)
    reason = columns.Text(max_length=300)
    answered = models.BooleanField(default=False)
    #: Its roll is the character's latest, so a later boost or settlement is part of the answer.
    following = models.BooleanField(default=False)
    result = columns.Prose()

    def __str__(self) -> str:
        return f"{self.subject} ({self.details})" if self.details else self.subject

    @property
    def subject(self) -> str:
        return self.title.partition(BEFORE_DETAILS)[0]

    @property
    def details(self) -> str:
        return self.title.partition(BEFORE_DETAILS)[2]

    @property
    def parameters(self) -> dict[str, str]:
        return dict(parse_qsl(self.terms))
