"""Every built-in check, by its key."""

from forcesheet.rules.spycraft.checks import (
    balance,
    disruption,
    endurance,
    falling,
    force_jump,
    jump,
    knowledge,
    maneuver,
    mind_trick,
    sense,
    skydiving,
    speed,
    stun,
    telekinesis,
    tumble,
)

CHECKS = {
    check.key: check
    for check in (
        disruption.DISRUPTION,
        disruption.DISRUPTION_PUSH,
        endurance.ENDURANCE,
        force_jump.FORCE_JUMP,
        force_jump.FORCE_FALL,
        mind_trick.MIND_TRICK,
        sense.SENSE,
        speed.SPEED,
        stun.STUN,
        telekinesis.TELEKINESIS,
        telekinesis.TELEKINESIS_HELP,
        telekinesis.TELEKINESIS_DISARM,
        telekinesis.TELEKINESIS_HURL,
        knowledge.FORCE_KNOWLEDGE,
        balance.BALANCE,
        falling.FALLING,
        jump.JUMP,
        maneuver.MANEUVER,
        skydiving.SKYDIVING,
        tumble.TUMBLE,
        knowledge.ACROBATICS_KNOWLEDGE,
        knowledge.SKILL,
    )
}
