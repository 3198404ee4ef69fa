owner: Tide data rota
status: stable
tags: [tides, data quality]
examples:
  - Are the tide tables complete for next quarter?
  - The window for North Quay looks an hour out. Is the table wrong?
advanced: |
  Tables hold predictions and gauges hold measurements, so a storm surge is flagged too.
  Look at the weather before you import a station again.
troubleshooting:
  - symptom: Every gauge reading is refused with 401
    fix: Set `GAUGE_API_TOKEN` in the shell that starts Claude Code.
  - symptom: One station is out by the same amount all day
    fix: Its table is on land datum. Convert it with the `chart-datum` skill.
