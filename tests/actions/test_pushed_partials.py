"""A page that is pushed only some partials ends up as if it had been loaded afresh."""

import pytest

from forcesheet.campaigns.engine.announcing import published
from forcesheet.campaigns.registry import ACTIONS
from forcesheet.live.watching import Watcher
from forcesheet.pages import pushing
from forcesheet.pages.partials import digest_of
from forcesheet.pages.rendering import page_signer
from tests.actions.test_every_action import scene


@pytest.mark.django_db
# These two take the watcher out of the campaign, which tests/live covers.
@pytest.mark.parametrize("name", sorted(set(ACTIONS) - {"member.leave", "member.remove"}))
def test_what_is_left_out_has_not_changed(name, monkeypatch):
    # It would close the connection that holds the test's transaction.
    monkeypatch.setattr(pushing, "close_old_connections", lambda: None)
    table, subject, params = scene(name)
    table.character("Bystander", by=table.teammate)
    path, heard, shared = page_signer(table.id).sign(table.path), [], {}
    people = {"for_gms": table.gm, "for_players": table.teammate}
    watchers = {}
    for role, person in people.items():
        watcher = Watcher(pushing.OpenPage(table.id, person.user.pk, path, ""), "", None)
        watcher.drawn.draw("", watcher.due, {})
        watcher.due, watchers[role] = type(watcher.due)(), watcher

    def hear(news, **_):
        heard.append(news)

    published.connect(hear)
    subject.act(name, by=table.gm, **params)
    for role, watcher in watchers.items():
        if message := getattr(heard[0], role):
            watcher.hear(heard[0], message, people[role].user.pk, shared)
            watcher.drawn.draw("", watcher.due, shared)
        assert watcher.drawn.root.whole.hex() == digest_of(
            people[role].browser.get(table.path).text
        )
