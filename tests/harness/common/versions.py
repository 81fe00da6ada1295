"""Texts that hold two versions, with [[old|new]] where those differ."""

import re

MARK = re.compile(r"\[\[(.*?)\|(.*?)\]\]", re.DOTALL)


def old_version(text: str) -> str:
    return MARK.sub(r"\1", text)


def new_version(text: str) -> str:
    return MARK.sub(r"\2", text)
