"""The parts of the benchmark; ../run.py is the command."""
