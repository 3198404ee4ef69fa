bundle:
  name: Bookings team
  icon: 🚢
  description: Takes a request for the booking service from its first words to its release.
agents:
  - planner
  - developer
  - release-keeper
workflows:
  - request-to-release.yaml
