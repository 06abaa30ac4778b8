"""Follows hands and dice from frame to frame, and tells a throw from handling."""
