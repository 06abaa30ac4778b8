"""What the tests stand on. Nothing here is a test."""
