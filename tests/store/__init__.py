"""What is kept on disk, through restarts and upgrades."""
