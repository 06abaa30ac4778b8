"""Bad input, bad networks, killed processes and failing disks."""
