from forcesheet.campaigns.charts import Chart, Guide, Reading
from forcesheet.campaigns.models import Campaign
from forcesheet.systems.gurps.models import Threshold


def _thresholds(campaign: Campaign) -> list[Guide]:
    points = sorted(row.points for row in campaign.rows(Threshold) if row.points)
    return [Guide(f"Threshold: {number}", "dark", number) for number in points]


CHARTS = (
    Chart(
        "Dark Side points",
        "dark_side_points",
        Reading.CLOSING,
        "As each session ended, against today’s thresholds.",
        guides=_thresholds,
    ),
    Chart("FP", "fp", Reading.RUNNING, "Left after each change."),
)
