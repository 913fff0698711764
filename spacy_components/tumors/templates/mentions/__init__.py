"""Which noun phrases mean a liver lesion that is present: a few certain rules, then a linear SVM."""
