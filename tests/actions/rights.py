"""Who may take each action, written from the manual and never read from the registry.

The owner plays the character acted on, and the teammate plays another.
"""

GM = {"gm"}
PLAYER = {"gm", "owner"}
ANYONE = {"gm", "owner", "teammate"}


def _each(prefix, names, roles):
    return {f"{prefix}.{name}": roles for name in names.split()}


def _lists(system, names, roles):
    edits = [f"{name}.{verb}" for name in names.split() for verb in ("add", "edit", "remove")]
    return _each(system, " ".join(edits), roles)


MAY = {
    **_each("campaign", "edit archive", GM),
    **_each("member", "role remove give_back", GM),
    **_each("member", "leave reclaim", ANYONE),
    **_each("invitation", "create revoke", GM),
    **_each("character", "create import", ANYONE),
    **_each("character", "edit archive portrait", PLAYER),
    "character.hand_over": GM,
    "effect.end": GM,
    # The owner made the example's event, and the GM wrote the example's entries.
    "event.undo": PLAYER,
    "event.reveal": GM,
    "dice.roll": ANYONE,
    "force_and_destiny.roll_pool": ANYONE,
    "journal.write": ANYONE,
    **_each("journal", "edit share remove", GM),
    **_each("session", "start end attendance edit", GM),
    "scene.end": GM,
    "mission.end": GM,
    "time.advance": GM,
    "call.close": GM,
    "call.pass": PLAYER,
    **_each("encounter", "start roll_rest next end join leave part reorder", GM),
    **_each("encounter", "prepare discard dismiss_hit", GM),
    "encounter.claim": PLAYER,
    "force_and_destiny.initiative": PLAYER,
}

MAY |= _lists(
    "force_and_destiny",
    "talents force_powers weapons armor gear critical_injuries xp_log talent_trees abilities",
    PLAYER,
)
MAY |= _lists("force_and_destiny", "conflict_presets", GM)
MAY |= _each(
    "force_and_destiny",
    "award_xp spend_xp talent upgrade skill force_roll spend commit release check conflict "
    "destiny_roll harm",
    PLAYER,
)
MAY |= _each(
    "force_and_destiny",
    "award_xp_several conflict_several harm_several trigger destiny_roll_rest check_call",
    GM,
)
MAY |= _each("force_and_destiny", "add_adversary add_adversaries type_adversary duplicate", GM)
MAY |= _each("force_and_destiny", "stimpack rest recover treat fear modify", PLAYER)
MAY |= _each("force_and_destiny", "fear_call fear_conflict rest_several modify_several", GM)
MAY |= _each("force_and_destiny", "flip_destiny build", ANYONE)
MAY |= _each("force_and_destiny", "attack take_hit spend_symbols critical", PLAYER)
MAY |= _each("force_and_destiny", "waive_critical", GM)
MAY |= _each(
    "force_and_destiny",
    "buy_skill buy_specialization buy_talent buy_power buy_upgrade choose buy_item sell_item "
    "hand_item link",
    PLAYER,
)

MAY |= _lists("spycraft", "feats gear weapons", PLAYER)
MAY |= _each("spycraft", "initiative attack take_hit", PLAYER)
MAY |= _lists("spycraft", "checks presets targets", GM)
MAY |= _each(
    "spycraft", "check boost settle drop focus damage rest recover adjust condition save", PLAYER
)
MAY |= _each("spycraft", "damage_several rest_several gm_dice disposition check_call save_call", GM)

MAY |= _lists("gurps", "abilities skills spells traits gear weapons", PLAYER)
MAY |= _lists("gurps", "dark_side_table offered_abilities", GM)
MAY |= _each(
    "gurps",
    "skill attribute detect use maintain drop resist target_resists call_dark_side "
    "attack take_hit wound_roll recover "
    "resist_seduction take_disadvantage buy_off adjust rest award set_attributes",
    PLAYER,
)
MAY |= _each(
    "gurps",
    "stressful_moment adjust_several rest_several award_several attribute_call skill_call "
    "detect_call",
    GM,
)

MAY |= _lists("mutants_masterminds", "other_skills feats powers weapons", PLAYER)
MAY |= _each("mutants_masterminds", "knowledge check hero_points astrogate abandon", PLAYER)
MAY |= _each("mutants_masterminds", "initiative attack take_hit reroll harm recover", PLAYER)
MAY |= _each("mutants_masterminds", "travel check_call knowledge_call", GM)
