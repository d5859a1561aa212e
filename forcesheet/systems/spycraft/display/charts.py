from forcesheet.campaigns.charts import Chart, Reading

CHARTS = (Chart("Vitality", "vitality", Reading.RUNNING, "Left after each change."),)
