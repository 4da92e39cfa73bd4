"""What a program holds and what it costs, found without running it."""
