"""What `SITE_URL` adds: instant navigation, and a 404 page that works at any depth."""

import pytest
from playwright.sync_api import expect

PAGES = {"index.md": "# Home\n\n[Onwards](unit/next.md)", "unit/next.md": "# Next"}


@pytest.fixture(scope="module")
def addressed(build_site):
    return build_site(PAGES, instant=True)


def survives_a_click(page, site, link):
    """Whether the window, and so its Python, is the same one after following a link."""
    with page.expect_response("**/sitemap.xml"):
        page.goto(site, wait_until="networkidle")
    page.evaluate("window.marked = true")
    heading = page.locator("h1").first.text_content()
    page.locator(link).first.click()
    expect(page.locator("h1").first).not_to_have_text(heading)
    return page.evaluate("'marked' in window")


def test_a_site_that_knows_its_address_navigates_instantly(page, addressed):
    assert survives_a_click(page, addressed, "article a")


def test_the_course_is_served_both_ways_for_the_other_tests(page, site, instant_site):
    start, link = "manual/testing/", ".md-footer__link--next"
    assert not survives_a_click(page, site + start, link)
    assert survives_a_click(page, instant_site + start, link)


def test_the_404_page_has_its_styles_and_a_way_home(page, faults, addressed):
    faults.allow(r"404.*no/such/page/\)")
    assert page.goto(f"{addressed}no/such/page/").status == 404
    assert page.evaluate("getComputedStyle(document.body).getPropertyValue('--paper')")
    page.locator("a.md-logo").first.click()
    expect(page.locator("h1")).to_have_text("Home")
    assert page.url == addressed
