"""The parts of abi_gate.py."""
