status: deprecated
replaced_by: tide-window
