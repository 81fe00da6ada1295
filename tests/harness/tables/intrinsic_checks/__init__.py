"""The parts of intrinsics.py."""
