kind: agent
name: passage-planner
basic: Finds the boarding times at which a vessel has enough water all the way to its berth.
trace: passage
owner: Tides team
tags: [tides]
tools: [tide-height]
advanced: |
  It checks the bar, the turning basin and the berth, each at the time when the vessel would reach it.
  The under-keel clearance is a tenth of the draught, and never less than 0.6 m.
troubleshooting:
  - symptom: It finds no window for several days
    fix: A deep vessel may have to wait for spring tides. If the vessel is not deep, check that the draught is in metres.
prompt: |
  You are given a draught, a berth and a day. List the boarding times at which the vessel keeps its under-keel
  clearance at the bar, in the turning basin and at the berth. Give the least clearance for each time.
  If there is no such time, say so, and do not relax the clearance.
