kind: tool
name: tide-height
basic: Gives the predicted height of the tide at a gauge.
owner: Tides team
capabilities: [read]
advanced: Heights are in metres above chart datum, interpolated between ten-minute predictions. Surge is not included.
troubleshooting:
  - symptom: Unknown station
    fix: Use the gauge's five-letter code, such as `OUTBR`, and not its name.
  - symptom: No prediction for that time
    fix: Predictions end with the last year that was imported. Import the next table.
parameters:
  - {name: station, type: string, required: true, description: The gauge's five-letter code}
  - {name: time, type: string, description: ISO 8601 in UTC; now if left out}
