kind: tool
name: vessel-particulars
basic: Looks up a vessel's length, beam and greatest draught in the ship register.
capabilities: [network]
parameters:
  - {name: imo, type: integer, required: true, description: The seven-digit IMO number}
