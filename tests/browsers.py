"""The programs that the tests of pages need."""

import os
import shutil

import pytest


def program(name):
    if not shutil.which(name) and not os.environ.get("CI"):
        pytest.skip(f"{name} is not installed")
    assert shutil.which(name), f"CI must install {name}"
    return shutil.which(name)
