import pytest

from catalog.suggest import nearest


@pytest.mark.parametrize(("name", "meant"), [("pfd", ("pdf",)), ("pdq", ()), ("mp", ())])
def test_a_short_name_is_forgiven_only_a_swap(name, meant):
    assert nearest(name, ["pdf", "pm"]) == meant
