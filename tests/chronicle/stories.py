"""A long campaign for looking at, played on a running server."""

import random

NAMES = ("Kira Vash", "Toro Bel", "Sennet", "Oda Rhun")
REASONS = ("Lied to the smuggler", "Left the guard to die", "Struck first", "Stole the holocron")
FAD = "force_and_destiny"


def long_campaign(people, sessions):
    """Kira takes 7 Conflict a session against a d10 of 5, until the 20th turns her round."""
    gm, choose = people.gm, random.Random(5)
    campaign = gm.campaign(FAD, "spycraft", "gurps", players=[people.player])
    sheet = {"spycraft": {"vitality_max": 30}}
    party = [people.player.character(campaign, name, **sheet) for name in NAMES]
    for number in range(1, sessions + 1):
        gm.act_on_campaign(campaign, "session.start", title=f"The road to Ossus, part {number}")
        if number <= 20:
            gm.act(party[0], f"{FAD}.conflict", amount=7, reason=choose.choice(REASONS))
        other = choose.choice(party[1:])
        gm.act(
            other, f"{FAD}.conflict", amount=choose.randint(1, 12), reason=choose.choice(REASONS)
        )
        gm.patch(f"/characters/{party[0]}", gurps={"dark_side_points": number * 3 // 4})
        for _ in range(12 if number == sessions else 0):
            gm.act(choose.choice(party), "spycraft.adjust", vitality=choose.choice((-6, -3, -2)))
        closings = {pk: {"die": choose.randint(1, 4), "xp": 10} for pk in party}
        closings[party[0]]["die"] = 5
        recap = "The vault was empty, and the Inquisitor knew.\nThey fled by night."
        gm.act_on_campaign(campaign, "session.end", characters=closings, recap=recap)
    return campaign, party
