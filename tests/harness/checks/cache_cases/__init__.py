"""The cases of header_cache.py."""
