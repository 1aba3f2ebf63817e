import pytest

from overlays.web.assets import PAGES


@pytest.mark.parametrize(
    "too_new_or_unsafe",
    [
        "innerHTML",
        "https://",
        ":has(",
        "@container",
        "checkVisibility",
        "dvh",
        "color-mix(",
        "oklch(",
        "toSorted",
        "text-wrap",
        "groupBy",
    ],
)
def test_the_pages_keep_to_what_obs_can_show_safely(too_new_or_unsafe):
    assert [path for path in PAGES.rglob("*.*") if too_new_or_unsafe in path.read_text("utf-8")] == []
