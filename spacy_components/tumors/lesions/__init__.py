"""Each lesion once, and the characteristics that staging needs."""
