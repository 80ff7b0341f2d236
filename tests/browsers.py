"""A real Chromium, for the tests of pages."""

import os
import shutil

import pytest
from playwright.sync_api import sync_playwright


def program(name):
    if not shutil.which(name) and not os.environ.get("CI"):
        pytest.skip(f"{name} is not installed")
    assert shutil.which(name), f"CI must install {name}"
    return shutil.which(name)


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program("chromium"))
