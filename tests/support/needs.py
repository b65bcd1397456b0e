"""Tests that need a program which may not be installed."""

import os

import pytest


def missing(how_to_get_it):
    if os.environ.get("BOARDBANK_TESTS_NEED_ALL"):
        pytest.fail(how_to_get_it, pytrace=False)
    pytest.skip(how_to_get_it)
