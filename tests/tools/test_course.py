import pytest

from macros.paths import ROOT
from tools.course import address_of, url_path


@pytest.mark.parametrize(
    "name", ["docs/manual/testing.md", "manual/testing/", str(ROOT / "docs/manual/testing.md")]
)
def test_a_page_is_named_by_its_file_or_its_address(name):
    assert address_of(name) == "manual/testing"


def test_a_misspelt_page_is_refused_rather_than_passing_untested():
    with pytest.raises(SystemExit, match="no page or unit at docs/manual/tseting"):
        address_of("docs/manual/tseting.md")


def test_an_index_is_served_at_its_folder():
    assert [url_path(a) for a in ["index", "basics/index", "basics/step"]] == [
        "",
        "basics/",
        "basics/step/",
    ]
