"""Where the hub can be reached, and which phones and Pis are let in."""
