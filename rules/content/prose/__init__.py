"""The reader of stat-block prose, for the SRD's monsters and for homebrew alike."""
