"""The parts of bench/train."""
