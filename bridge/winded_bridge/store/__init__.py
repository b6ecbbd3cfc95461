"""What the bridge keeps on disk: the data folder and its SQLite journal."""
