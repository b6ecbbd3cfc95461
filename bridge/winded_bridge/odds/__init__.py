"""A session run many times with fresh dice."""
