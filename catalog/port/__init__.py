"""Takes a definition to another host, and says what that costs.

`reading` makes a neutral `Definition` of an entry. `host_fit` decides what a host can hold of it, and so what is lost
and gained; `host_files` turns that into files. All go by the hosts' `Writing` tables, and none knows a pair of hosts.
"""
