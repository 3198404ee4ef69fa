"""The main paths in Firefox. Playwright drives only its own build of it, so these go through geckodriver."""

import shutil

import pytest
from selenium import webdriver
from selenium.common import NoSuchElementException, StaleElementReferenceException
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait
from support import lacking


@pytest.fixture(scope="module")
def firefox():
    program, driver = shutil.which("firefox-esr") or shutil.which("firefox"), shutil.which("geckodriver")
    if not (program and driver):
        lacking("Firefox and geckodriver are needed.")
    options = webdriver.FirefoxOptions()
    options.binary_location = program
    options.add_argument("--headless")
    options.set_preference("network.dns.disabled", value=True)  # so that it calls on none of its maker's services
    with webdriver.Firefox(options, webdriver.FirefoxService(driver)) as started:
        started.set_window_size(1280, 900)
        yield started


def shown(firefox, selector, text=""):
    def find(_):
        found = firefox.find_elements(By.CSS_SELECTOR, selector)
        return next((one for one in found if one.is_displayed() and text in one.text), None)

    passing = (NoSuchElementException, StaleElementReferenceException)
    return WebDriverWait(firefox, 30, 0.1, passing).until(find, f"No {selector} shows {text!r}.")


def test_search_tabs_picture_and_filters_from_a_folder(firefox, site):
    firefox.get(f"{site.folder.as_uri()}/index.html")
    ActionChains(firefox).send_keys("/datum").perform()
    shown(firefox, "[role=option][aria-selected=true]", "datum")
    ActionChains(firefox).send_keys(Keys.ENTER).perform()
    shown(firefox, "[role=tab]", "Advanced").click()
    assert not firefox.find_element(By.ID, "basic").is_displayed()
    shown(firefox, ".cat-picture a[title=lookout-69]").click()
    shown(firefox, "h1", "lookout-69")
    shown(firefox, ".cat-menu a", "Browse").click()
    shown(firefox, ".cat-filters input[name=kind][value=skill]").click()
    shown(firefox, ".cat-rows li:first-child .cat-row-about", "skill")


def test_instant_navigation_and_a_diagram_inside_material(firefox, instant_site):
    firefox.get(f"{instant_site.address}/browse/index.html?q=awkward")
    shown(firefox, ".cat-status", "result")
    assert not firefox.find_element(By.ID, "__search").is_selected()
    firefox.execute_script("window.isFirstDocument = true")
    shown(firefox, ".cat-rows a[data-entry$='awkward.md']").click()
    shown(firefox, "[role=tab]", "Advanced").click()
    assert shown(firefox, ".cat-mermaid img").get_property("width") == 120
    shown(firefox, ".cat-mermaid", "could not be drawn")
    assert firefox.execute_script("return window.isFirstDocument")
    assert "/named-by-a-diagram.png" not in instant_site.asked
