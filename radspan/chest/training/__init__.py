"""Training the report generator: first the classifier, then the decoder on its cached output."""
