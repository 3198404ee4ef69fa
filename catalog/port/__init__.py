"""Takes a definition to another host, and says what that costs.

`reading` makes a neutral `Definition` of an entry. `fitting` decides what a host can hold of it, and so what is lost
and gained; `writing` turns that into files. All three go by the hosts' `Writing` tables, and none knows a pair of hosts.
"""
