kind: tool
name: book-pilot
basic: Reserves a pilot and a launch for one boarding.
owner: Bookings team
capabilities: [write]
advanced: A second call with the same vessel and time returns the first booking, so it is safe to retry.
troubleshooting:
  - symptom: No pilot is available
    fix: Everyone who is licensed for that size of vessel is at sea or resting. Offer the next window.
parameters:
  - {name: imo, type: integer, required: true, description: The seven-digit IMO number}
  - {name: boarding_time, type: string, required: true, description: ISO 8601 in UTC}
  - {name: berth, type: string, required: true}
  - {name: tugs, type: integer, description: How many tugs to order with it}
