#!/usr/bin/env python3
"""Prints a height on land datum as one on chart datum: convert.py HEIGHT OFFSET, both in metres."""

import sys
from decimal import ROUND_FLOOR, Decimal

height, offset = map(Decimal, sys.argv[1:])
print((height + offset).quantize(Decimal("0.01"), ROUND_FLOOR))
