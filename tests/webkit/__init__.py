"""A night's main pages in WebKit, which every browser on an iPhone uses."""
