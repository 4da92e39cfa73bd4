"""What several commands share: flags, plugins, progress, and arrays in files."""
