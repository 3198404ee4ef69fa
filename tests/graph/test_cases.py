from pathlib import Path

import pytest
from casebook import cases_in, verify


@pytest.mark.parametrize("case", list(cases_in(Path(__file__).parent / "cases")))
def test_case(case):
    verify(case)
