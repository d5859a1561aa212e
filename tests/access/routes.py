"""Who may use each route, by its URL name. A route that is missing here fails the walk.

A new kind of URL parameter also needs a value in `Scene.values`, in test_every_route.py.
"""

ROLES = ("anonymous", "outsider", "teammate", "owner", "gm")
# Each lets in its own role and those after it. No one uses what this installation has turned off.
ANYONE, SIGNED_IN, MEMBER, OWNER, GM, NO_ONE = range(6)

ROUTES = {
    "accounts:login": {"GET": ANYONE, "POST": ANYONE},
    "accounts:logout": {"POST": ANYONE},
    "accounts:signup": {"GET": NO_ONE, "POST": NO_ONE},
    "accounts:first": {"GET": NO_ONE, "POST": NO_ONE},
    "accounts:reset": {"GET": NO_ONE, "POST": NO_ONE},
    "accounts:demo": {"POST": NO_ONE},
    "accounts:profile": {"GET": SIGNED_IN, "POST": SIGNED_IN},
    "accounts:password": {"GET": SIGNED_IN, "POST": SIGNED_IN},
    "accounts:revoke_token": {"POST": GM},  # The token is the GM's.
    "delete_account": {"GET": SIGNED_IN, "POST": SIGNED_IN},
    "join": {"GET": ANYONE, "POST": ANYONE},
    "home": {"GET": SIGNED_IN, "POST": SIGNED_IN},
    "campaign": {"GET": MEMBER},
    "my_sheet": {"GET": MEMBER},
    "screen": {"GET": MEMBER},
    "settings": {"GET": MEMBER},
    "import": {"GET": MEMBER, "POST": MEMBER},
    "invite": {"GET": GM},
    "delete_campaign": {"GET": GM, "POST": GM},
    "spreadsheet_template": {"GET": MEMBER},
    "sheet": {"GET": MEMBER},
    "print": {"GET": MEMBER},
    "portrait": {"GET": MEMBER},
    "restore": {"GET": SIGNED_IN, "POST": SIGNED_IN},
    "hand_out": {"GET": GM},
    "exports": {"GET": MEMBER},
    "export_campaign": {"GET": MEMBER},
    "export_history": {"GET": MEMBER},
    "export_character": {"GET": MEMBER},
    "upload_portrait": {"POST": OWNER},
    # One action stands for each of these; tests/actions tries them all in every role.
    "campaign_action": {"GET": GM, "POST": GM},
    "character_action": {"GET": OWNER, "POST": OWNER},
    "api:campaign_action": {"POST": GM},
    "api:character_action": {"POST": OWNER},
    "api:odds": {"POST": OWNER},
    "api:api-root": {"GET": NO_ONE},
    "api:openapi-json": {"GET": ANYONE},
    "api:list_campaigns": {"GET": SIGNED_IN},
    "api:create_campaign": {"POST": SIGNED_IN},
    "api:read_campaign": {"GET": MEMBER},
    "api:edit_campaign": {"PATCH": GM},
    "api:delete_campaign": {"DELETE": GM},
    "api:list_members": {"GET": MEMBER},
    "api:list_invitations": {"GET": GM},
    "api:create_invitation": {"POST": GM},
    "api:accept_invitation": {"POST": SIGNED_IN},
    "api:create_character": {"POST": MEMBER},
    "api:import_characters": {"POST": MEMBER},
    "api:read_character": {"GET": MEMBER},
    "api:edit_character": {"PATCH": OWNER},
    "api:restore_campaign": {"POST": SIGNED_IN},
    "api:export_campaign": {"GET": MEMBER},
    "api:export_history": {"GET": MEMBER},
    "api:export_character": {"GET": MEMBER},
    "api:list_events": {"GET": MEMBER},
    "api:read_event": {"GET": MEMBER},
    "api:undo_event": {"POST": OWNER},
}
